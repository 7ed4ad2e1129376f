import type { Rule, RuleSet } from "../../core/rule";
import { editRules } from "../../policies/edits";
import { rulesWith } from "../rules";

/** Every rule that a config can name: the pack's, an organisation's own, and those that only the command runs. */
export function commandRules(theirs?: readonly Rule[]): RuleSet {
  return rulesWith(theirs, editRules);
}
