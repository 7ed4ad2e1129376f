import { isPoolType, kindOf } from "../clouds/all";
import { PRESERVED } from "../clouds/check";
import { sizedThings } from "../clouds/pools";
import { defineRule } from "../core/rule";
import { cloudFaults, cloudMessages, reportCertain } from "./shared/cloud-checks";

export const nodePoolSizePreserved = defineRule({
  name: PRESERVED,
  displayName: "A size of zero is preserved",
  description: "The sizes that the program asks for must reach the cloud.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "cost"],
  remediationSteps:
    "Follow the message, and read the next preview. Once a zero gets through, a group that already exists shrinks to it.",
  messages: cloudMessages(PRESERVED),
  covers: isPoolType,
  resource: (resource, context) => reportCertain(cloudFaults([PRESERVED], resource, context), context),
  remediate: (resource, context) =>
    (kindOf(resource.type).checks ?? []).flatMap(
      ({ remediate }) => remediate?.(resource, context.read(sizedThings, resource), context) ?? [],
    ),
});
