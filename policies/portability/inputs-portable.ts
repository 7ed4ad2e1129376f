import { covers } from "../core/property-path";
import type { Rule } from "../core/rule";
import { quote, shorten } from "../core/text";
import type { FoundPath } from "./find-paths";
import { pathOptions, type PathOptions, reportPaths } from "./reported-paths";

/** The Kubernetes SDK fills these in from the environment. */
const FROM_ENVIRONMENT: Readonly<Record<string, string>> = {
  kubeconfig: "KUBECONFIG",
  helmReleaseSettings: "PULUMI_K8S_HELM_*",
};

export const inputsPortable: Rule<PathOptions> = {
  name: "inputs-portable",
  displayName: "Inputs are portable",
  description: "An input that is read locally should not hold a path of one machine.",
  level: "advisory",
  severity: "medium",
  tags: ["portability", "state"],
  remediationSteps:
    "Use a path relative to the project, or pass the file's contents. Then run one pulumi up.",
  options: pathOptions,

  checkResource: ({ inputPaths, ignoreChanges }, options) =>
    reportPaths(inputPaths, options, (found) => explain(found, ignoreChanges)),
};

function explain({ path, holder = "An input's name" }: FoundPath, ignoreChanges: readonly string[]): string {
  const variable = Object.entries(FROM_ENVIRONMENT).find(([property]) => covers(property, holder))?.[1];
  return [
    `${shorten(holder, 120)} holds ${quote(path)}, a path of one machine.`,
    variable !== undefined && `If the program does not set it, it may come from ${variable}.`,
    "Another checkout will plan a change, or fail to refresh or destroy.",
    "Use a path relative to the project, or pass the file's contents. Then run one pulumi up to clean the state.",
    ignoreChanges.some((entry) => covers(entry, holder)) &&
      "ignoreChanges keeps the old value in view: lift it for that update.",
  ]
    .filter(Boolean)
    .join(" ");
}
