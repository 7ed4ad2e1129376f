import { safe } from "../core/fix";
import { defineRule } from "../core/rule";
import { codeSecrecy, serializedCode } from "../state/code";
import type { UnstableValue } from "../state/code/code-reader";
import type { LostType } from "../state/code/lost-contents";
import { movedValues } from "../state/code/moved-values";
import { rotateCredential } from "../state/fixes";
import {
  deploying,
  type InCode,
  inCode,
  listSome,
  type Some,
  some,
  subjectOf,
  whereHeld,
} from "./shared/code-advice";
import { mayHoldCode } from "./shared/state-types";

/** With the names of the variables. */
type Found = InCode & Some<string>;

const PLAIN_FORMS: Readonly<Record<LostType, string>> = {
  Set: "an array",
  Map: "an array of its entries",
  Date: "text or a number",
  Buffer: "text in base64",
};

const messages = {
  lostContents: (found: Found & { type: LostType }) => [
    `${captures(found, `a ${found.type}`)} Pulumi's serializer loses its contents, so the preview passes and the code fails when it first uses it.`,
    safe(
      "capturePlainData",
      `Capture ${PLAIN_FORMS[found.type]} in its place, and make the ${found.type} from that inside the function.`,
    ),
    deploying(found),
  ],
  capturedTime: (found: Found) => [
    `${captures(found, "the time of this run")} Every run will plan an update.`,
    safe("readClockInside", "Read the clock inside the function."),
    deploying(found),
  ],
  wholeEnvironment: (found: Found & { isSecret: boolean }) => [
    `${captures(found, "a copy of the whole environment")} Every variable goes into state, with any credential among them, and other runs will plan an update.`,
    found.code === "lambda-callback"
      ? safe(
          "giveCallbackVariables",
          "Give the function the variables that it needs in its environment input, with secret ones in pulumi.secret(), and read process.env inside the callback.",
        )
      : safe(
          "readEnvironmentInside",
          `Read ${found.code === "python-provider" ? "os.environ" : "process.env"} inside the function, and keep no copy of it outside.`,
        ),
    deploying(found),
    !found.isSecret && rotateCredential,
  ],
  unorderedSet: (found: Found) => [
    `${captures(found, "a set of strings")} Python orders it anew in each process, so an unchanged program will plan updates.`,
    safe("useSortedTuple", "Keep the strings in a sorted tuple."),
    deploying(found),
  ],
  valueMoved: (found: Found) => [
    `${captures(found, "a value")} That value differs from the one in state, though the code is the same.`,
    safe(
      "computeInside",
      "If you did not change that value, it differs from run to run or machine to machine: work it out inside the function.",
    ),
    deploying(found),
  ],
  windowsLineEndings: (found: InCode) => [
    `${subjectOf(found)} has Windows line endings (CRLF) in its code, which state keeps. A run on macOS or Linux will plan an update.`,
    safe(
      "useLineFeeds",
      'Put "* text=auto eol=lf" in .gitattributes, and check the files out again. For TypeScript, also set "newLine": "lf" in tsconfig.json.',
    ),
    deploying(found),
  ],
};

export const serializedCodeStable = defineRule({
  name: "serialized-code-stable",
  displayName: "Serialized code is stable",
  description: "Serialized code should keep its values, and be the same on every run.",
  level: "advisory",
  severity: "medium",
  tags: ["portability", "state"],
  remediationSteps: "The message names the variable, and gives the fix for its kind of value.",
  messages,
  covers: mayHoldCode,
  resource(resource, context) {
    // A saved state holds most Python providers encrypted. serialized-code-portable says so, and a team that has
    // turned that off is not told again.
    const secrecy = context.read(codeSecrecy, resource);
    if (secrecy === "encrypted") return;
    const code = context.read(serializedCode, resource);
    if (code === undefined) return;

    const place = inCode(code.kind, resource);
    for (const cause of new Set(code.unstable.map((each) => each.cause))) {
      const found = { ...place, ...some(variablesOf(code.unstable, cause)) };
      if (isLostType(cause)) context.report("lostContents", { ...found, type: cause });
      else if (cause === "environment")
        context.report("wholeEnvironment", { ...found, isSecret: secrecy === "secret" });
      else context.report(cause === "time" ? "capturedTime" : "unorderedSet", found);
    }
    if (code.hasCrlf) context.report("windowsLineEndings", place);
  },
  change(resource, context) {
    const moved = context.read(movedValues, resource);
    if (moved === undefined) return;
    const variables = moved.flatMap((variable) => variable ?? []);
    context.report("valueMoved", { ...inCode("node-provider", resource), ...some(variables) });
  },
});

function variablesOf(values: readonly UnstableValue[], cause: UnstableValue["cause"]): string[] {
  return values.flatMap((each) => (each.cause === cause ? (each.variable ?? []) : []));
}

function isLostType(cause: string): cause is LostType {
  return cause in PLAIN_FORMS;
}

function captures(found: Found, what: string): string {
  return `${subjectOf(found)} captures ${what}${whereHeld(listSome(found) || undefined)}.`;
}
