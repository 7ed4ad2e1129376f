import { either, sentences } from "../core/fix";
import type { GapOf, RunGaps } from "../core/gaps";
import { defineRule, type MessagesFor } from "../core/rule";
import { listOf, quote } from "../core/text";
import type { ReaderGaps } from "../readers/gaps";
import { FIXED_IN } from "../readers/node-pools/aws/eks-zeros";
import { fix as poolFix } from "./shared/node-pool-fixes";
import { fix as pathFix } from "./shared/path-fixes";
import { fix } from "./shared/set-up-fixes";
import { describe, listSizes } from "./shared/wording";

type Gaps = RunGaps & ReaderGaps;

const DECRYPT = fix.auditWithSecrets();
const NO_CODE = "The serialized code was not checked:";
const UNDECIDED = {
  zones: "it is for each zone, and the pool's zones are not known",
  condition: "the group may never be created",
  count: "the pool may run another count",
  units: "the group has weights, so its sizes count units and not nodes",
};

const messages: MessagesFor<Gaps> = {
  ruleFailed: ({ rule, isOurs, resource, errorName }) =>
    `${rule} did not check ${resource === undefined ? "the stack" : quote(resource)}, because ` +
    (isOurs
      ? `of a fault in clusterguard (${errorName}). Please report it.`
      : `that rule threw an error (${errorName}).`),
  unknownMessageId: ({ rule, messageId, known }) =>
    `${rule} reported ${quote(messageId)}, which is not one of its message ids, so the finding was lost. It has ${listOf(known) || "none"}.`,
  unknownOption: ({ rule, option, known }) =>
    `${rule} has no option ${quote(option)}, so it was ignored. It takes ${listOf(known)}.`,
  ruleGap: ({ rule, reason }) => `${rule} could not check this: ${reason}`,
  encryptedInputs: ({ paths }) => `The state holds ${listOf(paths)} encrypted. ${DECRYPT}`,
  maskedInputs: ({ paths }) =>
    `Pulumi hides secrets in a preview's plan, so what the update does to ${listOf(paths)} was not checked.`,
  notRefreshed: () =>
    "The preview did not refresh, so it did not see how many nodes each pool runs now, or whether its autoscaling was changed in the cloud. An update that shrinks a pool can pass.",
  unknownSizes: ({ paths }) =>
    `The preview cannot know ${listOf(paths)} yet, so it is not known whether the update ends any nodes.`,
  liveSizeHidden: () =>
    "The update changes a size or replaces the pool, but this resource's outputs do not show how many nodes run, so it is not known whether any are ended.",

  templateTooLarge: () => "templateBody is larger than 1 MiB, so the sizes of its groups were not checked.",
  templateUnreadable: () =>
    "templateBody names a group, but is not YAML or JSON with Resources, so its sizes were not checked.",
  loopsTooLarge: () =>
    "The Fn::ForEach loops of templateBody make too much to read, so their groups were not checked.",
  malformedLoop: () =>
    "templateBody has an Fn::ForEach that is not an identifier, a list and a fragment, so what it makes was not checked.",
  unknownInLoop: ({ paths }) =>
    `${listOf(paths)}, in an Fn::ForEach, cannot be worked out from the template, and went unchecked.`,
  unknownEksRelease: ({ suspects, version }) =>
    sentences(
      `${listSizes(suspects)}, which @pulumi/eks before ${FIXED_IN} also puts in place of a 0.`,
      version === undefined
        ? "Policies can see neither the eks version nor what the program gave the eks component."
        : `Policies cannot see what the program gave the eks component, and the stack's eks version, ${version}, was seen only after this group.`,
      either(poolFix.exemptPool(`you run ${FIXED_IN} or later`), poolFix.upgradeEks(FIXED_IN)),
    ),
  undecidedLimit: ({ size, limit, unknown }) =>
    `${describe(size)}, which may break your organisation's limit of ${limit}. It was not blocked, since ${UNDECIDED[unknown]}.`,
  liveCheckFailed: ({ reason }) => `The live check of node-pool-matches-cloud failed: ${reason}`,

  codeUnreadable: ({ reason }) => `${NO_CODE} ${reason}.`,
  tooManyPaths: () => "The serialized code holds 10,000 paths of one machine, and was not searched for more.",
  codeEncrypted: () => `${NO_CODE} the state holds it encrypted. ${DECRYPT}`,
  codeChangeHidden: () =>
    "The dynamic provider's text changes, but it is a secret or a Python pickle, so it is not known whether its code changed or only a value that it captures.",
  codeNotCaptured: () =>
    `${NO_CODE} Pulumi shows the code of a dynamic provider only to a policy at the level remediate. ${pathFix.turnCaptureOn()}`,
};

export const unchecked = defineRule({
  name: "unchecked",
  displayName: "Nothing goes unchecked in silence",
  description: "clusterguard could not check this.",
  level: "advisory",
  severity: "low",
  tags: ["coverage"],
  remediationSteps: "The message names what could not be inspected, and what lets the pack see it.",
  messages,
  gaps(gaps, context) {
    // Each policy meets its own share of a resource's encrypted inputs.
    const encrypted = new Set<string>();
    for (const { kind, ...data } of gaps as GapOf<Gaps>[]) {
      if (kind !== "encryptedInputs") context.report(kind, data as never);
      else for (const path of (data as Gaps["encryptedInputs"]).paths) encrypted.add(path);
    }
    if (encrypted.size > 0) context.report("encryptedInputs", { paths: [...encrypted] });
  },
});
