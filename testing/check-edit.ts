import { PolicyConfig } from "../core/config";
import { textOf } from "../core/finding";
import type { Rule } from "../core/rule";
import { quote } from "../core/text";
import { nameOf } from "../core/urn";
import { CHECK } from "../hosts/crossguard/policies";
import { checkSteps } from "../hosts/preview/check-steps";
import { commandRules } from "../hosts/preview/rules";
import { digestOf } from "./edit-steps";
import { KEYS, refuseOtherKeys } from "./keys";
import { stackNameOf, underMocks } from "./sdk";
import { withStackFile } from "./stack-file";
import type { DetailedFinding, Edit, EditOptions, Finding } from "./types";

/** What `clusterguard preview` would report of an edit, beside what the pack finds in `after` alone. */
export function checkEdit(
  edit: Edit,
  options: EditOptions & { readonly details: true },
): Promise<DetailedFinding[]>;
export function checkEdit(edit: Edit, options?: EditOptions): Promise<Finding[]>;
export async function checkEdit(edit: Edit, given: EditOptions = {}): Promise<Finding[]> {
  refuseOtherKeys("The edit", edit, KEYS.edit);
  refuseOtherKeys("The object of options", given, KEYS.editOptions);
  for (const side of ["before", "after"] as const)
    for (const each of edit[side]) refuseOtherKeys(`${quote(each.name)} in ${side}`, each, KEYS[side]);
  const options = { ...given, ...withStackFile(given) };
  const { config: written = {}, enforcementLevel = "advisory", refresh = false, details } = options;
  const config = new PolicyConfig(written, enforcementLevel);

  return underMocks(process.cwd(), options, async (runtime) => {
    const { findings } = await checkSteps(await digestOf(edit, stackNameOf(options), runtime), {
      ...{ rules: commandRules(theirRules(options)), config, packFindings: [] },
      ...{ isRefreshed: true, willRefresh: refresh },
      environment: { now: new Date(), stackConfig: runtime.allConfig(), projectFolders: [] },
    });
    return findings
      .filter(
        ({ policy, urn = "", exemption }) =>
          (details || exemption === undefined) && config.exceptionFor(policy, urn) === undefined,
      )
      .map((finding) => {
        const { policy, level, urn = "", messageId, problem, fixes, data, loss, exemption } = finding;
        const more = details && {
          urn,
          messageId,
          problem,
          fixes,
          data,
          ...(loss && { loss }),
          ...(exemption && { exemption }),
        };
        return { policy, level, resource: nameOf(urn), message: textOf(finding), ...more };
      });
  });
}

/** A policy from `createPolicies` carries its rule. It may be from another copy of this package, so ours go by name. */
function theirRules({ rules = [], policies = [] }: EditOptions): Rule[] {
  const ours = commandRules().all.map(({ name }) => name);
  const carried = policies.flatMap((policy) =>
    CHECK in policy && !ours.includes(policy.name) ? (policy[CHECK] as Rule) : [],
  );
  return [...new Set([...carried, ...rules])];
}
