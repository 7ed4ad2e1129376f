import { twinOf } from "../../clouds/twins";
import { Field } from "../../core/field";
import { parseJson } from "../../core/json";
import type { Provider, Resource } from "../../core/resource";
import { nameOf } from "../../core/urn";
import { ENCRYPTED, SECRET, SIGNATURE, type Wire } from "../../core/wire";
import type { SavedResource } from "./saved-state";

const REFERENCE = "5cf8f73096256a8f31e491e813e4eb8e";
const BYTE_STRING = "803fd3297a5875dc03ca845dda5d2a98";

/** Several rules may ask for the same secret, and it may be a whole program. */
const secrets = new WeakMap<object, Wire>();

/**
 * The resources of a state as the engine would hand them to a pack. One that waits to be deleted is left out.
 * One that was only read has no inputs, so that a rule on the stack knows of it and concludes nothing from it.
 */
export function resourcesOf(state: readonly SavedResource[]): Resource[] {
  const present = state.filter((each) => each.delete !== true);
  const urns = new Set(present.map(({ urn }) => urn));
  const isPresent = (urn: string): boolean => urns.has(urn);
  const providers = new Map<string, Provider>();
  for (const { urn, type, inputs } of present) {
    if (type.startsWith("pulumi:providers:"))
      providers.set(urn, { type: twinOf(type), name: nameOf(urn), inputs: fieldOf(inputs) });
  }

  return present.map((saved) => {
    const { urn, type, parent, provider } = saved;
    const ignoreChanges = textsIn(saved.ignoreChanges);
    const propertyDependencies: Record<string, string[]> = {};
    const lists = (saved.propertyDependencies ?? {}) as Wire;
    for (const key in lists) {
      const named = textsIn(lists[key]);
      // As in the engine, a property without any is left out.
      if (named.length > 0) propertyDependencies[key] = named.filter(isPresent);
    }
    return {
      urn,
      type: twinOf(type),
      name: nameOf(urn),
      parent: parent || undefined,
      ignoreChanges,
      protect: saved.protect === true,
      provider:
        typeof provider === "string"
          ? providers.get(provider.slice(0, provider.lastIndexOf("::")))
          : undefined,
      inputs: fieldOf(saved.external === true ? {} : saved.inputs, ignoreChanges),
      outputs: fieldOf(saved.outputs),
      dependencies: textsIn(saved.dependencies).filter(isPresent),
      propertyDependencies,
    };
  });
}

function fieldOf(properties: unknown, ignoreChanges?: readonly string[]): Field {
  return Field.root(properties ?? {}, { ignoreChanges, unwrap });
}

/** State writes a few kinds of value in another form than the engine sends. */
function unwrap(value: object): unknown {
  const wire = value as Wire;
  switch (wire[SIGNATURE]) {
    case SECRET:
      return Object.hasOwn(wire, "value") ? wire : secretOf(wire);
    case REFERENCE:
      return typeof wire.id === "string" ? wire.id : wire.urn;
    case BYTE_STRING:
      return typeof wire.value === "string" ? Buffer.from(wire.value, "base64").toString() : wire;
    default:
      return wire;
  }
}

/** A decrypted secret is JSON inside a string. */
function secretOf(saved: Wire): Wire {
  let secret = secrets.get(saved);
  if (secret === undefined) {
    const value = typeof saved.plaintext === "string" ? parseJson(saved.plaintext) : undefined;
    secrets.set(saved, (secret = { [SIGNATURE]: SECRET, value: value === undefined ? ENCRYPTED : value }));
  }
  return secret;
}

function textsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((each) => typeof each === "string") : [];
}
