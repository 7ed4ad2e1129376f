import { cloudGaps } from "../clouds/all";
import { exemptIf } from "../clouds/fixes";
import { poolGaps } from "../clouds/gaps";
import { partsOf, safe, type Wording } from "../core/fix";
import type { RunGaps } from "../core/gaps";
import { defineRule, type Messages, type MessagesFor } from "../core/rule";
import { listOf, quote } from "../core/text";
import { auditWithSecrets } from "../state/fixes";
import { stateGaps } from "../state/gaps";

const messages: MessagesFor<RunGaps> = {
  ruleFailed: ({ rule, isOurs, resource, errorName }) =>
    `${rule} did not check ${resource === undefined ? "the stack" : quote(resource)}, because ` +
    (isOurs
      ? `of a fault in clusterguard (${errorName}). Please report it.`
      : `that rule threw an error (${errorName}).`),
  unknownMessageId: ({ rule, messageId, known }) =>
    `${rule} reported ${quote(messageId)}, which is not one of its message ids, so the finding was lost. It has ${listOf(known) || "none"}.`,
  unknownOption: ({ rule, option, known }) => [
    `${rule} has no option ${quote(option)}, so it was ignored.`,
    safe("correctOption", `Write one of those that it takes: ${listOf(known)}.`),
  ],
  ruleGap: ({ rule, reason }) => `${rule} could not check this: ${reason.replace(/(?<![.!?])$/, ".")}`,
  encryptedInputs: ({ paths }) => [`The state holds ${listOf(paths)} encrypted.`, auditWithSecrets],
  maskedInputs: ({ paths }) =>
    `Pulumi hides secrets in a preview's plan, so what the update does to ${listOf(paths)} was not checked.`,
};

export const unchecked = defineRule({
  name: "unchecked",
  displayName: "Nothing goes unchecked in silence",
  description: "clusterguard could not check this.",
  level: "advisory",
  severity: "low",
  tags: ["coverage"],
  remediationSteps: "The message names what could not be inspected, and what lets the pack see it.",
  messages: withLastResort({ ...messages, ...poolGaps, ...cloudGaps, ...stateGaps }),
  gaps(gaps, context) {
    // Each policy meets its own share of a resource's encrypted inputs.
    const encrypted = new Set<string>();
    for (const { kind, ...data } of gaps) {
      if (kind !== "encryptedInputs") context.report(kind, data);
      else for (const path of (data as RunGaps["encryptedInputs"]).paths) encrypted.add(path);
    }
    if (encrypted.size > 0) context.report("encryptedInputs", { paths: [...encrypted] });
  },
});

/** Gives each message that has no fix of its own the one that always works. */
function withLastResort(catalogue: Messages): Readonly<Record<string, (data: object) => Wording>> {
  const entries = Object.entries(catalogue).map(([id, word]) => {
    const withFix = (data: object): Wording => {
      const parts = partsOf(word(data as never));
      return [
        parts,
        parts.every((part) => typeof part === "string") && exemptIf("you have checked it yourself"),
      ];
    };
    return [id, withFix] as const;
  });
  return Object.fromEntries(entries);
}
