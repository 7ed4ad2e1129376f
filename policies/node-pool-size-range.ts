import { adviceForCount, adviceForIgnored, adviceForSwappedBounds, adviceToSet } from "../clouds/advice";
import { isPoolType } from "../clouds/all";
import { RANGE } from "../clouds/check";
import type { Consequence, NodePool } from "../clouds/pool";
import { sizedThings } from "../clouds/pools";
import type { KnownSize } from "../clouds/size";
import { describe, describeCount, PLAIN_KEYS } from "../clouds/wording";
import type { Wording } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { cloudFaults, cloudMessages, reportCertain } from "./shared/cloud-checks";
import { isRefusal, type SizeFaults, sizeFaults } from "./shared/size-faults";

const messages: MessagesFor<SizeFaults> = {
  outOfRange: ({ size, role, needed, pool }) =>
    refusal(
      pool,
      [size],
      describe(size),
      `${pool.traits.cloud} needs ${needed}.`,
      adviceToSet(pool, role, size, needed),
    ),
  boundsSwapped: ({ min, max, pool }) =>
    refusal(
      pool,
      [min, max],
      `${describe(min)}, but ${describe(max)}`,
      `${pool.traits.cloud} refuses a minimum above the maximum.`,
      adviceForSwappedBounds(pool),
    ),
  aboveMaximum: ({ desired, max, pool }) => outsideBound(pool, desired, max, "max"),
  belowMinimum: ({ desired, min, pool }) => outsideBound(pool, desired, min, "min"),
};

export const nodePoolSizeRange = defineRule({
  name: RANGE,
  displayName: "Node pool sizes are in range",
  description: "Node pool sizes must be ones that the cloud accepts.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. A new count or maximum can shrink a pool that has grown, and on some clouds so can a change of any size.",
  messages: { ...cloudMessages(RANGE), ...messages },
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource(resource, context) {
    const shared = context.read(sizedThings, resource).flatMap((pool) => [...sizeFaults(pool)]);
    reportCertain([...shared, ...cloudFaults([RANGE], resource, context)], context);
  },
});

function outsideBound(pool: NodePool, count: KnownSize, bound: KnownSize, role: "min" | "max"): Wording {
  const { cloud, belowMin, aboveMax } = pool.traits;
  const [consequence = "doubted", side] =
    role === "min" ? [belowMin, "below the minimum"] : [aboveMax, "above the maximum"];
  const outcomes: Record<Consequence, string> = {
    refused: `${cloud} refuses a size ${side}.`,
    refusedOnCreate: `${cloud} refuses a size ${side} on create or replace.`,
    doubted: `${cloud} may refuse that count.`,
    doubtedOnCreate: `${cloud} may refuse that count on create or replace.`,
    replaced: "The provider uses the minimum in place of that count.",
    exceeded: `${cloud} may refuse this, and else starts more nodes than the maximum.`,
  };
  const facts = `${describeCount(pool, count)}, but ${describe(bound)}`;
  const advice = adviceForCount(pool, count, role);
  return isRefusal(consequence)
    ? refusal(pool, [count, bound], facts, outcomes[consequence], advice)
    : [`${facts}.`, outcomes[consequence], advice];
}

/** Says what a pool that may never exist, or a size under `ignoreChanges`, makes of a refusal. */
function refusal(
  pool: NodePool,
  evidence: KnownSize[],
  facts: string,
  outcome: string,
  advice: Wording,
): Wording {
  const ignored = evidence.find(({ isIgnored }) => isIgnored);
  if (pool.isConditional || ignored === undefined)
    return [`${facts}.`, outcome, pool.isConditional && "It fails only if its Condition holds.", advice];
  const verdict =
    pool.traits.sendsCount === "withSizes"
      ? `${outcome} Even under ignoreChanges, the provider sends this size whenever another one changes.`
      : "An existing pool tolerates this, but it fails on create or replace.";
  return [`${facts}.`, verdict, adviceForIgnored(pool, ignored)];
}
