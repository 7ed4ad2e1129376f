import { noteEncrypted } from "../core/gaps";
import type { ReaderContext } from "../core/reader";
import { hasNoInputs, type Resource, uniform } from "../core/resource";
import { kindOf } from "./all";
import { holdsNodes, type NodePool, type StackPool } from "./pool";
import type { Size } from "./size";

/** The pools of nodes that a resource declares. */
export function nodePools(resource: Resource, { read }: ReaderContext): readonly NodePool[] {
  return read(sizedThings, resource).filter(({ traits }) => !traits.isAuxiliary);
}

/** The same, with all else that has sizes: schedules, warm pools, scaling targets and vCPUs. */
export function sizedThings(resource: Resource, context: ReaderContext): readonly NodePool[] {
  const read = kindOf(resource.type).read;
  if (read === undefined || hasNoInputs(resource)) return [];
  const pools = [...read(resource, context)];
  noteEncrypted(resource, context);
  return pools;
}

/** Every size of its pools that the resource states, or leaves to a default. */
export function writtenSizes(resource: Resource, { read }: ReaderContext): Size[] {
  return read(sizedThings, resource)
    .filter(holdsNodes)
    .flatMap(({ min, desired, max, pinned, initialCount }) => [min, desired, max, pinned, initialCount])
    .filter((size) => size !== undefined);
}

/** What the resource declares, each beside what its outputs hold. Only a check of the stack has those. */
export function stackPools(resource: Resource, context: ReaderContext): readonly StackPool[] {
  const { outputs } = resource;
  // A provider whose own config is unknown plans no outputs at all.
  const inState =
    outputs === undefined || outputs.keys.length === 0
      ? []
      : readQuietly(uniform({ ...resource, inputs: outputs }), context);
  const byKey = new Map(inState.map((pool) => [pool.key, pool]));
  return context.read(sizedThings, resource).map((declared) => ({
    resource,
    declared,
    state: declared.key === undefined ? undefined : byKey.get(declared.key),
  }));
}

/** A component with no inputs was not left out: the engine is often not shown them. */
export function isLeftOut(resource: Resource): boolean {
  return kindOf(resource.type).read !== undefined && hasNoInputs(resource);
}

/** Whether this is, say, a Deployment of something other than an autoscaler. */
export function isOfNoConcern(resource: Resource, context: ReaderContext): boolean {
  return kindOf(resource.type).concerns?.(resource, context) === false;
}

/** Whether a resource that was left out is of a type that can hold a pool of nodes. */
export function mayHoldNodes(resource: Resource, context: ReaderContext): boolean {
  const things = readQuietly(resource, context);
  return things.length === 0 || things.some(({ traits }) => !traits.isAuxiliary);
}

/** A new reading, which knows of the resources that have come since the one that is remembered. */
export function readQuietly(resource: Resource, context: ReaderContext): NodePool[] {
  return [...(kindOf(resource.type).read?.(resource, { ...context, gap: () => undefined }) ?? [])];
}
