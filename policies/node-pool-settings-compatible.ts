import { isPoolType } from "../clouds/all";
import { COMPATIBLE } from "../clouds/check";
import { PLAIN_KEYS } from "../clouds/wording";
import { defineRule } from "../core/rule";
import { cloudFaults, cloudMessages, reportCertain } from "./shared/cloud-checks";

export const nodePoolSettingsCompatible = defineRule({
  name: COMPATIBLE,
  displayName: "Node pool settings go together",
  description: "Node pool settings must not conflict.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. Some settings replace the pool, or its cluster, when they are changed or removed.",
  messages: cloudMessages(COMPATIBLE),
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource: (resource, context) => reportCertain(cloudFaults([COMPATIBLE], resource, context), context),
});
