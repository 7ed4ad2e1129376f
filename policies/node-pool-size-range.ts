import { sentences } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { sizedThings } from "../readers/node-pools";
import { isPoolType } from "../readers/node-pools/clouds";
import type { RangeFaults } from "../readers/node-pools/faults";
import type { Consequence, NodePool } from "../readers/node-pools/node-pool";
import type { KnownSize } from "../readers/node-pools/size";
import { cloudFaults, reportCertain } from "./shared/cloud-faults";
import { fix } from "./shared/node-pool-fixes";
import { adviceForCount, adviceForIgnored, adviceForSwappedBounds, adviceToSet } from "./shared/size-advice";
import { isRefusal, type SizeFaults, sizeFaults } from "./shared/size-faults";
import { describe, describeCount, PLAIN_KEYS } from "./shared/wording";

const messages: MessagesFor<SizeFaults & RangeFaults> = {
  outOfRange: ({ size, role, needed, pool }) =>
    refusal(
      pool,
      [size],
      describe(size),
      `${pool.limits.cloud} needs ${needed}.`,
      adviceToSet(pool, role, size, needed),
    ),
  boundsSwapped: ({ min, max, pool }) =>
    refusal(
      pool,
      [min, max],
      `${describe(min)}, but ${describe(max)}`,
      `${pool.limits.cloud} refuses a minimum above the maximum.`,
      adviceForSwappedBounds(pool),
    ),
  aboveMaximum: ({ desired, max, pool }) => outsideBound(pool, desired, max, "max"),
  belowMinimum: ({ desired, min, pool }) => outsideBound(pool, desired, min, "min"),
  unavailableOutOfRange: ({ size }) =>
    `${describe(size)}, which EKS refuses. ${fix.setNumber(size.path, "a whole number from 1 to 100")}`,
  manifestValueRefused: ({ path, needed }) =>
    `The API server refuses this NodePool's ${path}. ${fix.setNumber("it", needed)}`,
};

export const nodePoolSizeRange = defineRule({
  name: "node-pool-size-range",
  displayName: "Node pool sizes are in range",
  description: "Node pool sizes must be ones that the cloud accepts.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. A new count or maximum can shrink a pool that has grown, and on EKS so can a change of any size.",
  messages,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource(resource, context) {
    const shared = context.read(sizedThings, resource).flatMap((pool) => [...sizeFaults(pool)]);
    reportCertain([...shared, ...cloudFaults("range", resource, context)], context);
  },
});

function outsideBound(pool: NodePool, count: KnownSize, bound: KnownSize, role: "min" | "max"): string {
  const { cloud, belowMin, aboveMax } = pool.limits;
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
    : sentences(`${facts}.`, outcomes[consequence], advice);
}

/** Says what a pool that may never exist, or a size under `ignoreChanges`, makes of a refusal. */
function refusal(
  pool: NodePool,
  evidence: KnownSize[],
  facts: string,
  outcome: string,
  advice: string,
): string {
  const ignored = evidence.find(({ isIgnored }) => isIgnored);
  if (pool.isConditional || ignored === undefined)
    return sentences(
      `${facts}.`,
      outcome,
      pool.isConditional && "It fails only if its Condition holds.",
      advice,
    );
  const verdict =
    pool.limits.resendsCount === "always"
      ? `${outcome} Even under ignoreChanges, the provider sends this size whenever another one changes.`
      : "An existing pool tolerates this, but it fails on create or replace.";
  return sentences(`${facts}.`, verdict, adviceForIgnored(pool, ignored));
}
