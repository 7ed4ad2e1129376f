import type { Rule } from "./core/rule";

/** The factory hands it each resource's gaps. It comes last in the list, so that it has them all. */
export const unchecked: Rule = {
  name: "unchecked",
  displayName: "Nothing goes unchecked in silence",
  description: "clusterguard could not check this.",
  level: "advisory",
  severity: "low",
  tags: ["coverage"],
  remediationSteps: "The message names what could not be inspected, and what lets the pack see it.",
  isQuiet: ({ gaps }) => gaps.isEmpty,
  checkStack: ({ gaps }) => gaps.takeAll(),
};
