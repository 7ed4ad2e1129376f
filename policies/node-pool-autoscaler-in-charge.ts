import { either, sentences } from "../core/fix";
import { segmentsOf } from "../core/property-path";
import type { Resource } from "../core/resource";
import { defineRule, type MessagesFor } from "../core/rule";
import { listOf, quote, wordsOf } from "../core/text";
import { sizedThings } from "../readers/node-pools";
import { isPoolType } from "../readers/node-pools/clouds";
import type { Fights, IdleIgnores } from "../readers/node-pools/faults";
import type { Limits, NodePool } from "../readers/node-pools/node-pool";
import { isKnown, type KnownSize } from "../readers/node-pools/size";
import { cloudFaults, reportCertain } from "./shared/cloud-faults";
import { fix } from "./shared/node-pool-fixes";
import { describeFight } from "./shared/scaling-advice";
import { describe } from "./shared/wording";

type Harm = NonNullable<Limits["pinnedCount"]>;

interface OwnFaults {
  pinnedCount: { count: KnownSize; harm: Harm; isOptional: boolean };
  misnamedEntry: { entry: string; path: string };
}

const HARMS: Readonly<Record<Harm, string>> = {
  resizes: "An update can resize the pool back to that count.",
  resizesAfterRefresh: "After a refresh, each update resizes the pool back to that count.",
  stopsUpdates: "Once refreshed state shows another count, the provider refuses every update of the cluster.",
};

const messages: MessagesFor<OwnFaults & Fights & IdleIgnores> = {
  pinnedCount: ({ count, harm, isOptional }) =>
    `${describe(count)} while autoscaling is on. ${HARMS[harm]} ${(isOptional ? fix.leaveCountOut : fix.ignoreCount)(count.path)}`,
  countBesideScaler: describeFight,
  misnamedEntry: ({ entry, path }) =>
    `ignoreChanges has ${quote(entry)}, which names no property. ${fix.renameIgnoredPath(path)}`,
  ignoredOnComponent: ({ entries, optionPath, mustMove }) =>
    `ignoreChanges has ${listOf(entries.map(quote))}, but on a component it never reaches the node group. ` +
    (optionPath === undefined
      ? `This component cannot ignore its size. ${fix.removeInertIgnore()}`
      : either(
          sentences(fix.ignoreScalingChanges(optionPath), mustMove && fix.moveIntoOptions()),
          fix.ignoreOnChild(),
        )),
};

export const nodePoolAutoscalerInCharge = defineRule({
  name: "node-pool-autoscaler-in-charge",
  displayName: "The autoscaler is in charge",
  description: "An update should not undo the autoscaler's work.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message. It names the entry that leaves the count to the autoscaler.",
  messages,
  covers: isPoolType,
  resource(resource, context) {
    const pools = context.read(sizedThings, resource);
    for (const pool of pools) {
      const { autoscaling, pinned: count, limits } = pool;
      const misnamed = misnamedEntries(pool, resource);
      for (const data of misnamed) context.report("misnamedEntry", data);
      if (misnamed.length === 0 && autoscaling && isKnown(count) && !count.isIgnored && limits.pinnedCount)
        context.report("pinnedCount", {
          count,
          harm: limits.pinnedCount,
          isOptional: limits.hasOptionalCount === true,
        });
    }
    if (pools.every((pool) => misnamedEntries(pool, resource).length === 0))
      reportCertain(cloudFaults("fights", resource, context), context);
    reportCertain(cloudFaults("idleIgnores", resource, context), context);
  },
});

/** Pulumi takes any path in silence, so `desired_size` for `scalingConfig.desiredSize` ignores nothing. */
function misnamedEntries(
  { pinned, desired, limits }: NodePool,
  { ignoreChanges, inputs }: Resource,
): OwnFaults["misnamedEntry"][] {
  const count = pinned ?? desired;
  // Beside a list of pools, an entry may rightly name another pool's count, or the cluster's.
  // No entry reaches into the text of a template, while one on a parameter works.
  if (count === undefined || count.isIgnored || count.path.includes("[") || limits.isInTemplate) return [];
  return ignoreChanges
    .filter((entry) => leafOf(entry) === leafOf(count.path) && inputs.at(...segmentsOf(entry)).isAbsent)
    .map((entry) => ({ entry, path: count.path }));
}

function leafOf(path: string): string {
  return wordsOf(segmentsOf(path).at(-1) ?? "").join("");
}
