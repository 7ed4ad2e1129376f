import { defineRule, type Rule, type RuleSet } from "../core/rule";
import { quote } from "../core/text";
import { ourRules } from "../policies/all";
import { updateJudged } from "../policies/update-judged";

/** clusterguard's rules with an organisation's own. Throws if one of those cannot work, or its name is taken. */
export function rulesWith(theirs: readonly Rule[] = [], alsoOurs: readonly Rule[] = []): RuleSet {
  if (!Array.isArray(theirs)) throw new Error("rules must be a list of rules from defineRule.");
  const ours = [...ourRules, ...alsoOurs];
  const names = new Set<string>(ours.map(({ name }) => name));
  for (const { name } of theirs.map(defineRule)) {
    if (names.has(name)) throw new Error(`The name ${quote(name)} is taken by another rule.`);
    names.add(name);
  }
  const all = [...ours, ...theirs].sort((a, b) => turnOf(a) - turnOf(b));
  return { all, ours: new Set(ours) };
}

/**
 * The two rules that report on what the others met come after them, and the one for gaps comes last. A stack's own
 * exemptions hold once the first of those has run, and `update-judged` needs them on the very first resource.
 */
function turnOf({ name, gaps, exemptions }: Rule): number {
  return gaps !== undefined ? 3 : name === updateJudged.name ? 2 : Number(exemptions !== undefined);
}
