import { parseJson } from "../../core/json";
import { STACK_TYPE } from "../../core/resource";
import { nameOf, typeOf } from "../../core/urn";
import { type Diagnostic, type Digest, protectedIn } from "../../hosts/preview/digest";
import { editRules } from "../../policies/edits";
import type { Ending } from "../pulumi-process";
import { blocks, type ReportedFinding } from "../result";
import { PACK_NAME } from "./pack-log";

interface Output extends Ending {
  readonly digest: Digest | undefined;
  readonly events: readonly ReportedFinding[];
}

/** Pulumi's last word on a preview that ran to its end and met a mandatory finding, or an error. */
const CLOSING_ERROR = /^error: preview failed$/;

/** Pulumi may print lines of its own around the digest, as when it installs a required pack. */
export function digestIn(stdout: Buffer): Digest | undefined {
  const [start, end] = [stdout.indexOf("{\n"), stdout.lastIndexOf("\n}")];
  return start < 0 ? undefined : (parseJson(stdout.toString("utf8", start, end + 2)) as Digest | undefined);
}

/**
 * Why the preview is not whole. Pulumi also fails on a mandatory finding, and on a protected resource. Neither is
 * a failure of the command's, as long as a finding blocks for it.
 */
export function failureOf(
  { digest, events, exitCode, stderr, isInterrupted }: Output,
  findings: readonly ReportedFinding[] = [],
): string | undefined {
  if (isInterrupted) return "The preview was interrupted.";
  if (exitCode === 0) return digest?.steps === undefined ? "Pulumi printed no preview." : undefined;

  const all = (digest?.diagnostics ?? []).filter(({ severity }) => severity === "error");
  const guarded = findings
    .filter((each) => blocks(each) && each.messageId === "protected")
    .map(({ urn }) => urn);
  const errors = all
    .filter((each) => !isClosing(each) && !guarded.includes(protectedIn(each) ?? ""))
    .map(textOf);
  if (errors.length === 0 && all.length > 0 && (events.some(blocks) || guarded.length > 0)) return undefined;
  const ownError = /^error: .*/ms.exec(stderr)?.[0].trim();
  const ending = exitCode === null ? "Pulumi was killed." : `Pulumi exited with code ${exitCode}.`;
  return errors.join("\n") || ownError || ending;
}

/** What Pulumi has to say: its warnings and, if it failed, all that the program printed too. */
export function asidesOf({ digest, stderr }: Output, hasFailed: boolean): string[] {
  const shown = (digest?.diagnostics ?? []).filter(
    (each) => (hasFailed || each.severity === "warning") && !isAboutEditRule(each),
  );
  const lines = stderr.split("\n").filter((line) => hasFailed || !CLOSING_ERROR.test(line));
  return [...shown.map(textOf), lines.join("\n").trim()].filter(Boolean);
}

function isClosing({ message = "" }: Diagnostic): boolean {
  return CLOSING_ERROR.test(message.trim());
}

/** Pulumi warns of an exception for a policy that the pack lacks, and the command runs these rules itself. */
function isAboutEditRule({ message = "" }: Diagnostic): boolean {
  return editRules.some(({ name }) => message.includes(`"${PACK_NAME}" names policy "${name}"`));
}

function textOf({ urn, message = "" }: Diagnostic): string {
  const subject = !urn || typeOf(urn) === STACK_TYPE ? "" : `${typeOf(urn)} (${nameOf(urn)}): `;
  return subject + message.trim();
}
