import { covers } from "../core/property-path";
import type { Rule } from "../core/rule";
import { quote } from "../core/text";
import { pathOptions, type PathOptions, reportPaths } from "./reported-paths";
import type { CodePath } from "./serialized-code";

const HARM =
  "Every other checkout will plan an update, and refresh and destroy fail where the path is missing.";
const THEN_UP = "Then run one pulumi up to clean the state.";

export const serializedCodePortable: Rule<PathOptions> = {
  name: "serialized-code-portable",
  displayName: "Serialized code is portable",
  description: "Serialized code must not hold a path of one machine.",
  level: "mandatory",
  severity: "high",
  tags: ["portability", "state"],
  remediationSteps:
    "Use a path relative to the project, or capture the file's contents. In Python, define the provider at the top level of an imported module. Then run one pulumi up.",
  options: pathOptions,

  checkResource: ({ codePaths, ignoreChanges }, options) =>
    reportPaths(
      codePaths,
      options,
      (found) => `${explain(found)} ${THEN_UP}${ignoredCode(found, ignoreChanges)}`,
    ),
};

function explain({ path, holder, cause }: CodePath): string {
  const held = `holds ${quote(path)}${placeOf(holder)}.`;
  switch (cause) {
    case "node-provider":
    case "python-provider":
      return `The dynamic provider ${held} ${HARM} Use a path relative to the project, or capture the file's contents.`;
    case "lambda-callback":
      return `The callback ${held} Lambda has no such path, and every other checkout will plan an update. Read the file outside the callback, and capture its contents.`;
    case "pnpm-store":
      return `The code loads ${quote(path)}, which only this install of pnpm has. Call require() for the package inside the function that uses it.`;
    case "python-source-file": {
      const fix = path.endsWith("__main__.py")
        ? "Move the provider's class out of __main__.py, to the top level of a module that the program imports."
        : "Use only classes and functions from the top level of an imported module: no nested ones, and no lambdas.";
      return `The dynamic provider holds ${quote(path)}, since Python stores the file name with code that it pickles whole. Every other checkout will plan an update. ${fix}`;
    }
  }
}

function placeOf(holder: string | undefined): string {
  if (holder === undefined) return "";
  return holder.endsWith("()") ? ` in a call of ${holder}` : ` in ${holder}`;
}

function ignoredCode({ cause }: CodePath, ignoreChanges: readonly string[]): string {
  const property = cause === "lambda-callback" ? "code" : "__provider";
  return ignoreChanges.some((entry) => covers(entry, property))
    ? ` ignoreChanges keeps the old ${property} in view even after the program is repaired: lift it for that update.`
    : "";
}
