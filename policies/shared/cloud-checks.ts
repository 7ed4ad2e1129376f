import { checksOf, CLOUDS, kindOf } from "../../clouds/all";
import type { CheckContext, CheckingPolicy, NamedFault } from "../../clouds/check";
import { blocksOf } from "../../clouds/pool";
import { isLeftOut, isOfNoConcern, sizedThings } from "../../clouds/pools";
import { noteEncrypted } from "../../core/gaps";
import type { Resource } from "../../core/resource";
import type { Messages } from "../../core/rule";

const CHECKS = CLOUDS.flatMap(checksOf);

/** The messages of the clouds' checks that belong to a policy. */
export function cloudMessages(policy: CheckingPolicy): Messages {
  return Object.fromEntries(
    CHECKS.filter((check) => check.policy === policy).map(({ id, message }) => [id, message]),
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
  const faults = checks.flatMap(({ id, find }) =>
    Array.from(find?.(resource, pools, context) ?? [], (found) => ({ ...found, id })),
  );
  for (const inputs of [resource.inputs, ...blocksOf(pools)]) noteEncrypted({ inputs }, context);
  return faults;
}

/** `node-pool-size-plausible` reports the others. */
export function reportCertain(
  faults: readonly NamedFault[],
  context: { report(messageId: never, data: never, on?: Resource): void },
): void {
  for (const { id, data, certainty, on } of faults)
    if (certainty === "certain") context.report(id as never, data as never, on);
}
