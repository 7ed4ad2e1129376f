import { either, safe, type Wording } from "../core/fix";
import { defineRule } from "../core/rule";
import { quote } from "../core/text";
import { cleanState, IN_THE_CLEAR, liftIgnoredPath } from "../state/fixes";
import { pathsInCode } from "../state/machine-paths";
import { deploying, whereHeld } from "./shared/code-advice";
import { morePaths, pathOptions, pathsToReport, type ShownPath } from "./shared/reported-paths";
import { mayHoldCode } from "./shared/state-types";

const HARM =
  "Every other checkout will plan an update, and refresh and destroy fail where the path is missing.";

const MESSAGE_IDS = {
  "node-provider": "pathInNodeProvider",
  "python-provider": "pathInPythonProvider",
  "lambda-callback": "pathInCallback",
  "pnpm-store": "pnpmStorePath",
  "python-source-file": "pythonSourceFile",
} as const;

const captureRelativePath = safe("captureRelativePath", "Use a path relative to the project.");

const messages = {
  pathInNodeProvider: (found: ShownPath) => [
    `The dynamic provider ${holds(found)} ${HARM}`,
    either(
      captureRelativePath,
      safe(
        "captureContents",
        `Read the file outside the provider, and use its contents in the function. If they are secret, wrap them in pulumi.secret() and call get() in the function: ${IN_THE_CLEAR}.`,
      ),
    ),
    inProvider(found),
  ],
  pathInPythonProvider: (found: ShownPath) => [
    `The dynamic provider ${holds(found)} ${HARM}`,
    either(
      captureRelativePath,
      safe(
        "captureContentsInPython",
        "Give the provider the file's contents, which state holds encrypted unless serialize_as_secret_always is off.",
      ),
    ),
    inProvider(found),
  ],
  pathInCallback: (found: ShownPath) => [
    `The callback ${holds(found)} Lambda has no such path, and every other checkout will plan an update.`,
    safe(
      "captureContentsInCallback",
      `Read the file outside the callback, and capture its contents. If they are secret, wrap them in pulumi.secret() and call get() in the callback: ${IN_THE_CLEAR}. Either way, the next pulumi up deploys new code that holds them.`,
    ),
    found.isIgnored && liftIgnoredPath("code"),
  ],
  pnpmStorePath: (found: ShownPath) => [
    `The code loads ${quote(found.path)}, which only this install of pnpm has.`,
    safe("requireInsideFunction", "Call require() for the package inside the function that uses it."),
    inProvider(found),
  ],
  pythonSourceFile: (found: ShownPath) => [
    `The dynamic provider holds ${quote(found.path)}, since Python stores the file name with code that it pickles whole. Every other checkout will plan an update.`,
    found.path.endsWith("__main__.py")
      ? safe(
          "moveClassOutOfMain",
          "Move the provider's class out of __main__.py, to the top level of a module that the program imports.",
        )
      : safe(
          "useTopLevelCode",
          "Use only classes and functions from the top level of an imported module: no nested ones, and no lambdas.",
        ),
    inProvider(found),
  ],
  morePaths,
};

export const serializedCodePortable = defineRule({
  name: "serialized-code-portable",
  displayName: "Serialized code is portable",
  description: "Serialized code must not hold a path of one machine.",
  level: "mandatory",
  severity: "high",
  tags: ["portability", "state"],
  remediationSteps: `The message gives the fix for its kind of code. For a dynamic provider: ${captureRelativePath.text} ${cleanState.text}`,
  // A state does not say which folder it was deployed from.
  needsPreview: true,
  options: pathOptions,
  messages,
  covers: mayHoldCode,
  resource(resource, context) {
    const { shown, rest } = pathsToReport(context.read(pathsInCode, resource), context.options.allowedPaths);
    for (const { cause, shown: path, holder } of shown) {
      const { isIgnored } = resource.inputs.at(cause === "lambda-callback" ? "code" : "__provider");
      context.report(MESSAGE_IDS[cause], { path, holder: holder?.shown, isIgnored });
    }
    if (rest > 0) context.report("morePaths", { count: rest });
  },
});

function holds({ path, holder }: ShownPath): string {
  return `holds ${quote(path)}${whereHeld(holder)}.`;
}

function inProvider({ isIgnored }: ShownPath): Wording {
  return deploying({ code: "node-provider", isIgnored });
}
