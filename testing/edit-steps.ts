import { differences, fieldAt, isAlike, overlaps } from "../core/differences";
import { Field } from "../core/field";
import { isObject } from "../core/json";
import { quote } from "../core/text";
import { nameOf } from "../core/urn";
import { ENCRYPTED, isSecret, type Wire } from "../core/wire";
import { type Digest, protectedAmong, type State, type Step } from "../hosts/preview/digest";
import { registerList } from "./resource-list";
import type { Runtime, StackName } from "./sdk";
import type { Edit, EditedResource } from "./types";

/** The steps of a refreshed preview of an edit, as a provider that compares the program with the cloud plans them. */
export async function digestOf(
  { before, after, live = {} }: Edit,
  stackName: StackName,
  runtime: Runtime,
): Promise<Digest> {
  const unknown = Object.keys(live).find((name) => !before.some((resource) => resource.name === name));
  if (unknown !== undefined) throw new Error(`live has ${quote(unknown)}, which is not in before.`);
  const [olds, news] = [
    await statesOf(before, stackName, runtime),
    await statesOf(after, stackName, runtime),
  ];
  const reads: Step[] = [];
  const steps: Step[] = [];

  for (const urn of new Set([...news.keys(), ...olds.keys()])) {
    const [old, next] = [olds.get(urn), news.get(urn)];
    if (old === undefined) {
      steps.push({ op: "create", urn, newState: next?.state });
      continue;
    }
    const outputs = merged(old.state.outputs, live[nameOf(urn)]) as Wire;
    const oldState = { ...old.state, outputs, inputs: within(old.state.inputs, outputs) as Wire };
    reads.push({ op: "refresh", urn, oldState: old.state });
    if (next === undefined) steps.push({ op: "delete", urn, oldState });
    else steps.push(...editSteps(oldState, next.state, next.given));
  }
  return { steps: [...reads, ...steps], refused: protectedAmong(steps) };
}

function editSteps(
  oldState: State,
  newState: State,
  { replaces = [], deleteBeforeReplace }: Partial<EditedResource>,
): Step[] {
  const { urn, inputs, ignoreChanges } = newState;
  const outputs = Field.root(oldState.outputs);
  const diffReasons = [...differences(Field.root(oldState.inputs), Field.root(inputs, { ignoreChanges }))]
    .filter(
      ({ path, after }) => !after.isIgnored && (after.isAbsent || !isAlike(fieldAt(outputs, path), after)),
    )
    .map(({ path }) => path);
  const replaceReasons = replaces.filter((path) => diffReasons.some((each) => overlaps(each, path)));
  const op = replaceReasons.length > 0 ? "replace" : diffReasons.length > 0 ? "update" : "same";
  const step = { op, urn, oldState, newState, diffReasons, replaceReasons };
  return op === "replace" && deleteBeforeReplace ? [{ op: "delete-replaced", urn, oldState }, step] : [step];
}

async function statesOf(
  resources: readonly EditedResource[],
  stackName: StackName,
  runtime: Runtime,
): Promise<Map<string, { state: State; given: Partial<EditedResource> }>> {
  const registrations = await registerList(resources, stackName, runtime);
  return new Map(
    registrations.map(({ urn, type, name, inputs, outputs, opts, provider, propertyDependencies }) => {
      const given: Partial<EditedResource> =
        resources.find((each) => each.type === type && each.name === name) ?? {};
      const state = {
        ...{
          urn,
          type,
          propertyDependencies,
          provider: provider && `${provider.urn}::id`,
          retainOnDelete: given.retainOnDelete,
        },
        ...{ parent: opts.parent, ignoreChanges: opts.ignoreChanges, protect: opts.protect },
        id: typeof outputs?.id === "string" ? outputs.id : name,
        inputs: masked(inputs) as Wire,
        outputs: masked(merged(inputs, outputs)) as Wire,
      };
      return [urn, { state, given }];
    }),
  );
}

/** A preview's steps show no secret. */
function masked(value: unknown): unknown {
  if (isSecret(value)) return ENCRYPTED;
  if (Array.isArray(value)) return value.map(masked);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, masked(each)]))
    : value;
}

function merged(base: unknown, over: unknown): unknown {
  if (!isObject(base) || !isObject(over)) return over === undefined ? base : over;
  return Object.fromEntries(
    Object.keys({ ...base, ...over }).map((key) => [key, merged(base[key], over[key])]),
  );
}

/** A refresh rewrites the inputs that state has with the cloud's values. */
function within(shape: unknown, value: unknown): unknown {
  if (Array.isArray(shape) && Array.isArray(value))
    return value.map((item, index) => within(shape[index], item));
  if (!isObject(shape) || !isObject(value)) return value;
  return Object.fromEntries(Object.keys(shape).map((key) => [key, within(shape[key], value[key])]));
}
