import { sentences } from "../core/fix";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { stackPools } from "../readers/node-pools";
import { isPoolType } from "../readers/node-pools/clouds";
import { noteUnrefreshed, type PoolHistory, poolHistory } from "../readers/node-pools/edits/history";
import { addressOf } from "../readers/node-pools/gke/address";
import type { StackPool } from "../readers/node-pools/node-pool";
import { isKnown, isPositive, type KnownSize } from "../readers/node-pools/size";
import { fix as editFix } from "./shared/edit-fixes";
import { adviceToResize, minimumPerZone, type Resize } from "./shared/gke-advice";
import { fix } from "./shared/node-pool-fixes";
import { nodesFor } from "./shared/size-faults";
import { describeStranded, minimumInAll, type Stranded } from "./shared/stranded";
import { describe, describeCount, nodes, PLAIN_KEYS } from "./shared/wording";

interface Shortfalls {
  startsBelow: Resize & { desired: KnownSize };
  stranded: Stranded;
  runsBelow: { running: number; min: KnownSize };
}

const messages: MessagesFor<Shortfalls> = {
  startsBelow(resize) {
    const { desired, min, pool } = resize;
    const what = pool.gke?.isInline ? "cluster" : "pool";
    return sentences(
      `${describeCount(pool, desired)}, but ${describe(min)}. GKE does not grow a pool to its minimum.`,
      fix.setCountIfNew(
        what,
        desired.path,
        `at least ${minimumPerZone(resize) ?? "its share of the minimum"}`,
      ),
      `On a ${what} that exists, a new initialNodeCount replaces it, so that takes a resize by hand.`,
      adviceToResize(resize, "the pool exists and is short of nodes"),
    );
  },
  stranded(stranded) {
    const { running, zones } = stranded;
    const count = zones === 1 ? nodes(running) : `at most ${nodes(running)} over ${zones} zones`;
    return describeStranded(`State shows ${count}`, stranded);
  },
  runsBelow: ({ running, min }) =>
    `The cloud has ${nodes(running)}, but ${describe(min)}. The autoscaler adds nodes only for pods that are waiting. ${editFix.scaleToMinimum()}`,
};

/** It judges the stack, because only state tells a pool that has yet to start from one that has since grown. */
export const nodePoolReachesMinimum = defineRule({
  name: "node-pool-reaches-minimum",
  displayName: "Node pools reach their minimum",
  description: "A node pool should run at least its minimum.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "drift"],
  remediationSteps:
    "Follow the message. On a pool that exists, a new initialNodeCount replaces it, and so can a resize by hand unless that count is ignored.",
  messages,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  stack(resources, context) {
    for (const pool of resources.flatMap((each) => context.read(stackPools, each))) checkPool(pool, context);
  },
  change(resource, context) {
    noteUnrefreshed(resource, context);
    const { operation, willRefresh } = resource.change;
    if (operation === "delete" || (operation === "replace" && willRefresh)) return;
    for (const history of context.read(poolHistory, resource).pools) {
      const { declared, live } = history;
      const { min } = declared;
      if (live?.running === undefined || !isPositive(min) || !staysShort(history, willRefresh)) continue;
      if (declared.gke === undefined) context.report("runsBelow", { running: live.running, min });
      else if (live.gke?.instanceGroups !== 0) checkPool({ resource, declared, state: live }, context);
    }
  },
});

/** Whether a pool is below the minimum that it has and the one that it gets, and the update gives it no new count. */
function staysShort({ declared, stored, live }: PoolHistory, willRefresh: boolean): boolean {
  const { count } = declared;
  const held = (willRefresh ? live : stored)?.count?.number;
  if (count?.number !== undefined && !count.isIgnored && count.number !== held) return false;
  return [declared, live].every(
    (pool) =>
      isPositive(pool?.min) && (live?.running ?? Infinity) < minimumInAll(pool, pool.min, live?.spread ?? 1),
  );
}

/** Only GKE leaves a pool below its minimum. The other clouds refuse such a count, or correct it. */
function checkPool(stackPool: StackPool, context: Context<typeof messages>): void {
  const { resource, declared: pool, state } = stackPool;
  const { gke, min, desired, hasTotalBounds } = pool;
  if (gke === undefined || !isPositive(min)) return;
  const address = addressOf(stackPool);
  const { instanceGroups = 0, nodeCount: perZone } = state?.gke ?? {};

  const exists = instanceGroups > 0 || (isKnown(perZone) && perZone.value !== gke.nodeCount?.value);
  if (!exists) {
    if (!isKnown(desired) || nodesFor(pool, desired.value) >= min.value) return;
    if (hasTotalBounds && pool.zones === undefined && desired.value > 0) return;
    return context.report("startsBelow", { desired, min, zones: pool.zones, pool, address }, resource);
  }

  const zones = (instanceGroups > 0 ? instanceGroups : state?.zones) ?? (hasTotalBounds ? undefined : 1);
  if (!isKnown(perZone) || zones === undefined) return;
  // The provider rounds the average down, so zones at 1, 1 and 0 read as 0.
  const running = perZone.value * zones + zones - 1;
  if (running < minimumInAll(pool, min, zones))
    context.report("stranded", { running, zones, min, pool, address }, resource);
}
