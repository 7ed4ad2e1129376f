import { policiesOf } from "../core/config";
import { STACK_TYPE } from "../core/resource";
import { canReport, judgesStack } from "../core/rule";
import { counted, listOf, quote } from "../core/text";
import { nameOf, typeOf } from "../core/urn";
import type { Digest } from "../hosts/preview/digest";
import { editRules } from "../policies/edits";
import type { Pack } from "./options";
import type { PackLog } from "./preview/pack-log";

// A stack passes only on evidence that it was judged. Each function says what is missing, if anything.

type Setup = Pick<Pack, "rules" | "config">;

/** The engine may carry a resource over without showing it to a pack, but never one that it acts on. */
const ACTIONS = ["create", "update", "replace", "import"];

/** A rule that only advises could not have changed the verdict, so `unchecked` is enough for that. */
export function failedRules(failed: Iterable<string>, { rules, config }: Setup): string | undefined {
  const names = new Set(failed);
  const mayBlock =
    names.size === 0
      ? []
      : policiesOf(rules, config).filter(({ rule, level }) => names.has(rule.name) && level !== "advisory");
  if (mayBlock.length === 0) return undefined;
  return `${listOf(mayBlock.map(({ rule }) => quote(rule.name)))} failed to check all of the stack, and might have blocked it.`;
}

/** For a preview that Pulumi has ended without an error. */
export function unshownToPack(
  { steps = [] }: Digest,
  { seen, hasSeenStack }: PackLog,
  { rules, config }: Setup,
): string | undefined {
  const inPack = policiesOf(rules, config).filter(
    ({ rule, level }) => level !== "disabled" && !editRules.includes(rule),
  );
  if (!inPack.some(({ rule }) => canReport(rule))) return undefined;
  if (seen.size === 0) return "Pulumi did not run the policy pack.";
  const unseen = steps.filter(
    ({ op, urn }) =>
      !seen.has(urn) && (ACTIONS.includes(op) || (op === "same" && typeOf(urn) === STACK_TYPE)),
  );
  if (unseen[0] !== undefined)
    return `Pulumi did not show ${counted(unseen.length, "resource")} to the policy pack, such as ${quote(nameOf(unseen[0].urn))}.`;
  return hasSeenStack || !inPack.some(({ rule }) => judgesStack(rule))
    ? undefined
    : "Pulumi did not run the checks of the whole stack.";
}
