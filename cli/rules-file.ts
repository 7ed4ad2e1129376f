import { createRequire } from "node:module";
import { resolve } from "node:path";
import { defineRule, type Rule, type RuleSet } from "../core/rule";
import { quote } from "../core/text";
import { commandRules } from "../hosts/preview/rules";
import { explained } from "./failure";
import { startWatchdog, watch, watched } from "./watchdog";

export const RULE_TIMEOUT = 30;

export interface RulesOptions {
  readonly rules?: string;
  /** In seconds, for one call of one rule. */
  readonly ruleTimeout?: number;
}

/** clusterguard's rules, with those that the module of `--rules` exports. */
export function loadRules({ rules: file, ruleTimeout = RULE_TIMEOUT }: RulesOptions): RuleSet {
  if (file === undefined) return commandRules();
  startWatchdog(ruleTimeout);
  return explained(`The rules in ${quote(file)} cannot be used`, () => {
    const load = (): unknown => createRequire(__filename)(resolve(file));
    const { rules } = (watch("The module of --rules", load) ?? {}) as { rules?: Rule[] };
    if (rules === undefined) throw new Error("the module does not export `rules`.");
    return commandRules(Array.isArray(rules) ? rules.map(defineRule).map(watched) : rules);
  });
}
