import { checksOf, CLOUDS, kindOf } from "../../clouds/all";
import { belongsTo, type CheckContext, type CheckingPolicy, type NamedFault } from "../../clouds/check";
import { blocksOf } from "../../clouds/pool";
import { isLeftOut, isOfNoConcern, sizedThings } from "../../clouds/pools";
import { noteEncrypted } from "../../core/gaps";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import type { Messages } from "../../core/rule";

const CHECKS = CLOUDS.flatMap(checksOf);

/** The messages of the clouds' checks that belong to a policy. */
export function cloudMessages(policy: CheckingPolicy): Messages {
  return Object.fromEntries(
    CHECKS.filter((check) => belongsTo(check, policy)).map(({ id, message }) => [id, message]),
  );
}

/** Runs those checks of the resource's own cloud that belong to these policies. */
export function cloudFaults(
  policies: readonly CheckingPolicy[],
  resource: Resource,
  context: CheckContext,
): NamedFault[] {
  const checks =
    kindOf(resource.type).checks?.filter(({ policy, find }) => find && policies.includes(policy)) ?? [];
  if (checks.length === 0 || isLeftOut(resource) || isOfNoConcern(resource, context)) return [];
  // A reading is shared among the policies, and each must learn which encrypted values its own checks ask for.
  const pools = context
    .read(sizedThings, resource)
    .map((pool) => (pool.block ? { ...pool, block: pool.block.fresh() } : pool));
  const faults: NamedFault[] = [];
  for (const { id, find } of checks)
    for (const found of find?.(resource, pools, context) ?? []) faults.push({ ...found, id });
  for (const inputs of [resource.inputs, ...blocksOf(pools)]) noteEncrypted({ inputs }, context);
  return faults;
}

/** What a resource's cloud refuses of it and another resource together. Every resource must have been seen. */
export function faultsAcross(resource: Resource, context: ReaderContext): NamedFault[] {
  const checks = kindOf(resource.type).checks?.filter(({ findAcross }) => findAcross) ?? [];
  if (checks.length === 0 || isLeftOut(resource)) return [];
  const pools = context.peek(sizedThings, resource);
  const faults: NamedFault[] = [];
  for (const { id, findAcross } of checks)
    for (const found of findAcross?.(resource, pools, context) ?? [])
      faults.push({ ...found, id, on: resource });
  return faults;
}

interface Reporter {
  report(messageId: never, data: never, on?: Resource): void;
}

export function reportAll(faults: readonly NamedFault[], context: Reporter): void {
  for (const { id, data, on } of faults) context.report(id as never, data as never, on);
}

/** `node-pool-size-plausible` reports the others. */
export function reportCertain(faults: readonly NamedFault[], context: Reporter): void {
  reportAll(
    faults.filter(({ certainty }) => certainty === "certain"),
    context,
  );
}
