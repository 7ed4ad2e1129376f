import { PolicyPack, type PolicyPackArgs } from "@pulumi/policy";
import type { RuleSet } from "../../core/rule";
import { commandOnlyPolicies } from "../../policies/command-only";
import { sdkPolicies } from "./policies";
import type { Check } from "./runs";
import { takingTurns } from "./turns";

export function startPack(
  name: string,
  metadata: Omit<PolicyPackArgs, "policies">,
  rules: RuleSet,
  check: Check = {},
): void {
  // The rules on edits need a preview's steps, and every policy costs time even when it is idle.
  const policies = sdkPolicies(rules, check).filter((policy) => !(policy.name in commandOnlyPolicies));
  new PolicyPack(name, { ...metadata, policies: takingTurns(policies) }, commandOnlyPolicies);
}
