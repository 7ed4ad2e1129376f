import { isPoolType } from "../clouds/all";
import { IN_CHARGE } from "../clouds/check";
import { ignoreCount, leaveCountOut } from "../clouds/fixes";
import type { NodePool, Traits } from "../clouds/pool";
import { sizedThings } from "../clouds/pools";
import { isKnown, type KnownSize } from "../clouds/size";
import { describe } from "../clouds/wording";
import { ignoring, safe } from "../core/fix";
import { leafOf, segmentsOf } from "../core/property-path";
import type { Resource } from "../core/resource";
import { defineRule, type MessagesFor } from "../core/rule";
import { quote, wordsOf } from "../core/text";
import { cloudFaults, cloudMessages, reportCertain } from "./shared/cloud-checks";

type Harm = NonNullable<Traits["pinnedCount"]>;

interface OwnFaults {
  pinnedCount: { count: KnownSize; harm: Harm; isOptional: boolean };
  misnamedEntry: { entry: string; path: string };
}

const HARMS: Readonly<Record<Harm, string>> = {
  resizes: "An update can resize the pool back to that count.",
  resizesAfterRefresh: "After a refresh, each update resizes the pool back to that count.",
  stopsUpdates: "Once refreshed state shows another count, the provider refuses every update of the cluster.",
};

const messages: MessagesFor<OwnFaults> = {
  pinnedCount: ({ count, harm, isOptional }) => [
    `${describe(count)} while autoscaling is on. ${HARMS[harm]}`,
    (isOptional ? leaveCountOut : ignoreCount)(count.path),
  ],
  misnamedEntry: ({ entry, path }) => [
    `ignoreChanges has ${quote(entry)}, which names no property.`,
    safe("renameIgnoredPath", `Write "${path}".`, ignoring(path)),
  ],
};

export const nodePoolAutoscalerInCharge = defineRule({
  name: IN_CHARGE,
  displayName: "The autoscaler is in charge",
  description: "An update should not undo the autoscaler's work.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message. It names the entry that leaves the count to the autoscaler.",
  messages: { ...cloudMessages(IN_CHARGE), ...messages },
  covers: isPoolType,
  resource(resource, context) {
    const pools = context.read(sizedThings, resource);
    for (const pool of pools) {
      const { autoscaling, pinned: count, traits } = pool;
      const misnamed = misnamedEntries(pool, resource);
      for (const data of misnamed) context.report("misnamedEntry", data);
      if (misnamed.length === 0 && autoscaling && isKnown(count) && !count.isIgnored && traits.pinnedCount)
        context.report("pinnedCount", {
          count,
          harm: traits.pinnedCount,
          isOptional: traits.hasOptionalCount === true,
        });
    }
    if (pools.every((pool) => misnamedEntries(pool, resource).length === 0))
      reportCertain(cloudFaults([IN_CHARGE], resource, context), context);
  },
});

/** Pulumi takes any path in silence, so `desired_size` for `scalingConfig.desiredSize` ignores nothing. */
function misnamedEntries(
  { pinned, desired, traits }: NodePool,
  { ignoreChanges, inputs }: Resource,
): OwnFaults["misnamedEntry"][] {
  const count = pinned ?? desired;
  // Beside a list of pools, an entry may rightly name another pool's count, or the cluster's.
  // No entry reaches into the text of a template, while one on a parameter works.
  if (count === undefined || count.isIgnored || count.path.includes("[") || traits.isInTemplate) return [];
  return ignoreChanges
    .filter(
      (entry) => wordsInLeaf(entry) === wordsInLeaf(count.path) && inputs.at(...segmentsOf(entry)).isAbsent,
    )
    .map((entry) => ({ entry, path: count.path }));
}

function wordsInLeaf(path: string): string {
  return wordsOf(leafOf(path)).join("");
}
