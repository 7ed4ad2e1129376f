import { isPoolType } from "../clouds/all";
import type { PoolHistory } from "../clouds/edit";
import { noteUnrefreshed, poolHistory } from "../clouds/edits/history";
import { setIfNew } from "../clouds/fixes";
import { addressOf, type StackPool } from "../clouds/pool";
import { stackPools } from "../clouds/pools";
import { isKnown, isPositive, type KnownSize } from "../clouds/size";
import { describe, describeCount, nodes, PLAIN_KEYS } from "../clouds/wording";
import { noting, safe } from "../core/fix";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { nodesFor } from "./shared/size-faults";
import {
  adviceToResize,
  describeStranded,
  minimumInAll,
  minimumPerZone,
  type Resize,
  type Stranded,
} from "./shared/stranded";

interface Shortfalls {
  startsBelow: Resize & { desired: KnownSize };
  stranded: Stranded;
  runsBelow: { running: number; min: KnownSize };
}

const messages: MessagesFor<Shortfalls> = {
  startsBelow(resize) {
    const { desired, min, pool } = resize;
    const what = pool.isInline ? "cluster" : "pool";
    return [
      `${describeCount(pool, desired)}, but ${describe(min)}. ${pool.traits.cloud} does not grow a pool to its minimum.`,
      noting(
        setIfNew(what, desired.path, `at least ${minimumPerZone(resize) ?? "its share of the minimum"}`),
        `On a ${what} that exists, a new initial count replaces it, so that takes a resize by hand.`,
      ),
      adviceToResize(resize, "the pool exists and is short of nodes"),
    ];
  },
  stranded(stranded) {
    const { running, zones } = stranded;
    const count = zones === 1 ? nodes(running) : `at most ${nodes(running)} over ${zones} zones`;
    return describeStranded(`State shows ${count}`, stranded);
  },
  runsBelow: ({ running, min }) => [
    `The cloud has ${nodes(running)}, but ${describe(min)}. The autoscaler adds nodes only for pods that are waiting.`,
    safe("scaleToMinimum", "Scale the pool to its minimum in the cloud."),
  ],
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
    "Follow the message. On a pool that exists, a new initial count replaces it, and so can a resize by hand unless that count is ignored.",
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
      if (declared.traits.resizeCommand === undefined)
        context.report("runsBelow", { running: live.running, min });
      else if (live.runningZones !== 0) checkPool({ resource, declared, state: live }, context);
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

/** Most clouds refuse a count below the minimum, or correct it. */
function checkPool(stackPool: StackPool, context: Context<typeof messages>): void {
  const { resource, declared: pool, state } = stackPool;
  const { traits, min, desired, hasTotalBounds } = pool;
  if (traits.resizeCommand === undefined || !isPositive(min)) return;
  const address = addressOf(stackPool);
  const { runningZones = 0, pinned: perZone } = state ?? {};

  const exists = runningZones > 0 || (isKnown(perZone) && perZone.value !== pool.pinned?.value);
  if (!exists) {
    if (!isKnown(desired) || nodesFor(pool, desired.value) >= min.value) return;
    if (hasTotalBounds && pool.zones === undefined && desired.value > 0) return;
    return context.report("startsBelow", { desired, min, zones: pool.zones, pool, address }, resource);
  }

  const zones = (runningZones > 0 ? runningZones : state?.zones) ?? (hasTotalBounds ? undefined : 1);
  if (!isKnown(perZone) || zones === undefined) return;
  // The provider rounds the average down, so zones at 1, 1 and 0 read as 0.
  const running = perZone.value * zones + zones - 1;
  if (running < minimumInAll(pool, min, zones))
    context.report("stranded", { running, zones, min, pool, address }, resource);
}
