import type { PolicyPackArgs } from "@pulumi/policy";
import { Field } from "../../core/field";
import { STACK_TYPE } from "../../core/resource";
import { rulesByType, type RuleSet } from "../../core/run";
import { commandOnlyPolicies } from "../../policies/command-only";
import { sdkPolicies } from "./policies";
import { type Check, Runs } from "./runs";
import { loadPolicySdk, withShortcut } from "./sdk-internals";

/**
 * Starts a pack that holds these rules and no other policy. That is what makes the fast path safe: a resource that
 * no rule covers is answered for at once, and anyone else's policy would never see it.
 */
export function startPack(
  name: string,
  metadata: Omit<PolicyPackArgs, "policies">,
  rules: RuleSet,
  check: Check = {},
): void {
  const { PolicyPack } = loadPolicySdk();
  const runs = new Runs(rules);
  // The rules on edits need a preview's steps, and every policy costs time even when it is idle.
  const policies = sdkPolicies(rules, check, runs).filter((policy) => !(policy.name in commandOnlyPolicies));
  const start = (): unknown => new PolicyPack(name, { ...metadata, policies }, commandOnlyPolicies);
  if (rules.all.some((rule) => !rules.ours.has(rule))) return void start();

  const rulesFor = rulesByType(rules);
  withShortcut(start, {
    // What concerns no one resource is reported on the stack's own.
    matters: (type) => type === STACK_TYPE || rulesFor(type).size > 0,
    skip(outline) {
      const [run, resource] = [runs.forResource(check), { ...outline, inputs: Field.unknown() }];
      run.passOver(resource);
      check.onResource?.(run, resource);
    },
  });
}
