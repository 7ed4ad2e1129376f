import { fieldAt, overlaps, signatureOf } from "../../core/differences";
import type { Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { kindOf, poolTypes } from "../all";

/** A refresh rewrites the sizes in state, so they do not tell two pools apart. */
const SIZE = /^(scaling|desired)|(^c|nodeC)ount$/;

const whenNew = (keyOf: (resource: Resource) => string | undefined): Target => ({
  types: poolTypes,
  nameOf: (resource) => ({ name: resource.change?.operation === "create" ? keyOf(resource) : undefined }),
});

const LIKENESSES = [identityOf, settingsOf].map((keyOf) => ({ keyOf, target: whenNew(keyOf) }));
const newByType = whenNew(({ type }) => type);

/** The one new resource that is plainly this deleted one under another URN: it has its name, or else its settings. */
export function successorOf(resource: Resource, { links }: ReaderContext): Resource | undefined {
  return LIKENESSES.map(({ keyOf, target }) => links.allNamed(target, keyOf(resource))).find(
    ({ length }) => length === 1,
  )?.[0];
}

/** Whether the update creates anything that this deleted resource may have been meant to become. */
export function mayHaveSuccessor({ type }: Resource, { links }: ReaderContext): boolean {
  return links.allNamed(newByType, type).length > 0;
}

/** The name that the program gave the resource in the cloud. */
export function fixedNameOf({ type, inputs }: Resource): string | undefined {
  const { identity: [property] = [], isNameMadeUp } = kindOf(type);
  // A provider marks a name that it made up.
  const isMadeUp =
    inputs.at("__defaults").items.some(({ string }) => string === property) || isNameMadeUp?.(inputs);
  return property === undefined || isMadeUp ? undefined : fieldAt(inputs, property).string;
}

function identityOf(resource: Resource): string | undefined {
  return fixedNameOf(resource) === undefined
    ? undefined
    : likeness(resource, kindOf(resource.type).identity ?? []);
}

function settingsOf(resource: Resource): string {
  const [name = ""] = kindOf(resource.type).identity ?? [];
  const isSetting = (key: string): boolean =>
    !overlaps(key, name) && !key.startsWith("__") && !SIZE.test(key);
  return likeness(resource, resource.inputs.keys.filter(isSetting).sort());
}

function likeness({ type, inputs }: Resource, paths: readonly string[]): string {
  return [type, ...paths.map((path) => `${path}=${signatureOf(fieldAt(inputs, path))}`)].join();
}
