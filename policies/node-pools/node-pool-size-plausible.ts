import type { Rule } from "../core/rule";
import type { NodePool } from "./node-pool";
import { describe, isKnown } from "./size";
import { sizeFaults } from "./size-faults";

export const nodePoolSizePlausible: Rule = {
  name: "node-pool-size-plausible",
  displayName: "Node pool sizes are plausible",
  description: "Node pool sizes may fail, or may not do what they say.",
  level: "advisory",
  severity: "low",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Check the size against what the pack cannot see, such as your quota. Correct it, or exempt the resource.",
  checkResource: ({ pools }) => pools.flatMap((pool) => [...uncertainFaults(pool), ...overQuota(pool)]),
};

function uncertainFaults(pool: NodePool): string[] {
  return sizeFaults(pool)
    .filter(({ isCertain }) => !isCertain)
    .map(({ message }) => message);
}

function overQuota({ limits: { quota }, max, desired }: NodePool): string[] {
  const largest = max ?? desired;
  if (quota === undefined || !isKnown(largest) || largest.value <= quota.nodes) return [];
  return [`${describe(largest)}, above ${quota.text}. Check your own limit, or split the pool.`];
}
