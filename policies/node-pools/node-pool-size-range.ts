import type { Rule } from "../core/rule";
import { sizeFaults } from "./size-faults";

export const nodePoolSizeRange: Rule = {
  name: "node-pool-size-range",
  displayName: "Node pool sizes are in range",
  description: "Node pool sizes must be ones that the cloud accepts.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Set the minimum, the desired size and the maximum yourself, as whole numbers in that order and within the cloud's limits.",
  checkResource: ({ pools }) =>
    pools
      .flatMap(sizeFaults)
      .filter(({ isCertain }) => isCertain)
      .map(({ message }) => message),
};
