import { policiesOf, type PolicyConfig } from "../../core/config";
import { inForce } from "../../core/exemptions";
import { misspelt, nearest } from "../../core/nearest";
import { canReport, optionsOf, type Policy, type RuleSet } from "../../core/rule";
import { quote } from "../../core/text";
import { editRules } from "../../policies/edits";

const KEYS_OF_VERSION_2 = ["version", "policies", "exceptions", "environments"];

/** What a config does that its author is unlikely to have meant. All of it follows from the rules' own metadata. */
export function warningsOf(config: PolicyConfig, rules: RuleSet, now: Date): string[] {
  return [
    ...strayKeys(config),
    ...unknownPolicies(
      config,
      rules.all.map(({ name }) => name),
    ),
    ...policiesOf(rules, config).flatMap((policy) => [
      ...unknownOptions(policy),
      ...expiredExemptions(policy, now),
      ...idleTerms(policy),
      ...unsafeLevel(policy, config),
    ]),
  ];
}

function strayKeys(config: PolicyConfig): string[] {
  const outside = config.isVersioned
    ? Object.keys(config.written).filter((key) => !KEYS_OF_VERSION_2.includes(key))
    : [];
  return [
    ...outside.map(
      (key) => `Pulumi ignores ${quote(key)}. In a file of version 2, the policies stand under "policies".`,
    ),
    ...optionsIn(config, "all").map(
      (key) => `"all" takes only a level, so Pulumi ignores its ${quote(key)}.`,
    ),
  ];
}

function unknownPolicies(config: PolicyConfig, names: readonly string[]): string[] {
  const known = ["all", ...names];
  const isUnknown = (name: string): boolean => !known.includes(name);
  const hint = (name: string): string => {
    if (!config.isVersioned && KEYS_OF_VERSION_2.includes(name))
      return 'It belongs in a file with "version": 2.';
    if (misspelt(name, known) !== undefined) return `The nearest is ${quote(nearest(name, known))}.`;
    return `The nearest is ${quote(nearest(name, names))}. If it is a rule of your own, pass its module with --rules.`;
  };
  return [
    ...Object.keys(config.entries)
      .filter(isUnknown)
      .map((name) => {
        const isRefused =
          config.entry(name).enforcementLevel === undefined && optionsIn(config, name).length > 0;
        const outcome = isRefused ? 'stops every run with `invalid enforcement level ""`' : "ignores it";
        return `${quote(name)} is not a policy, so Pulumi ${outcome}. ${hint(name)}`;
      }),
    ...config.exceptedPolicies
      .filter(isUnknown)
      .map((name) => `An exception names ${quote(name)}, which is not a policy. ${hint(name)}`),
  ];
}

function unknownOptions({ rule, options }: Policy): string[] {
  const known = ["enforcementLevel", ...Object.keys(optionsOf(rule))];
  return Object.keys(options)
    .filter((option) => !known.includes(option))
    .map(
      (option) =>
        `${rule.name} has no option ${quote(option)}, so it is ignored. The nearest is ${quote(nearest(option, known))}.`,
    );
}

function expiredExemptions({ rule, options: { exemptions = [] } }: Policy, now: Date): string[] {
  return (canReport(rule) ? exemptions : [])
    .filter((exemption) => !inForce(exemption, now))
    .map(
      ({ resource, expires }) =>
        `The exemption from ${rule.name} for ${quote(resource)} expired on ${expires}.`,
    );
}

/** An exemption with such terms covers nothing. */
function idleTerms({ rule, options: { exemptions = [] } }: Policy): string[] {
  const ids = Object.keys(rule.messages);
  return (canReport(rule) ? exemptions : []).flatMap(({ resource, messageId, maxNodesLost }) => {
    const subject = `The exemption from ${rule.name} for ${quote(resource)} covers nothing, since`;
    if (messageId !== undefined && !ids.includes(messageId))
      return `${subject} that policy has no message ${quote(messageId)}. The nearest is ${quote(nearest(messageId, ids))}.`;
    return maxNodesLost !== undefined && !editRules.includes(rule)
      ? `${subject} it has maxNodesLost, and that policy reports no loss.`
      : [];
  });
}

function unsafeLevel({ rule, level }: Policy, config: PolicyConfig): string[] {
  const own = config.entry(rule.name).enforcementLevel;
  const given = own ?? config.entry("all").enforcementLevel;
  if (given === undefined) return [];
  const setting = own === undefined ? `"all": "${given}"` : `"${rule.name}": "${given}"`;
  const keep = (at: string): string => `${own === undefined ? "Add" : "Write"} "${rule.name}": "${at}".`;

  if (!canReport(rule) && level !== "remediate" && own !== "disabled")
    return [
      `${setting} switches ${rule.name} off, since it runs only at level remediate. What it shows the other policies goes unchecked. ${keep("remediate")}`,
    ];
  if (rule.neverBlocks && (own === "mandatory" || own === "remediate"))
    return [`${setting} changes nothing, since the findings of that policy are always advisory.`];
  if (rule.stack !== undefined && (level === "mandatory" || level === "remediate"))
    return [
      `${setting} lets ${rule.name} block. It judges the whole stack, after an update has been applied, so it would also fail the update that repairs the fault, and \`pulumi destroy --run-program\`. ${keep("advisory")}`,
    ];
  return [];
}

function optionsIn(config: PolicyConfig, name: string): string[] {
  return Object.keys(config.entry(name)).filter((key) => key !== "enforcementLevel");
}
