import { either, sentences } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { quote } from "../core/text";
import { AUTOSCALER_PREFIX } from "../readers/autoscalers/tags";
import { gap } from "../readers/gaps";
import { isOfNoConcern } from "../readers/node-pools";
import { bearsOnScaling, obstaclesIn } from "../readers/scaling";
import type { Obstacles } from "../readers/scaling/obstacles";
import { fix as poolFix } from "./shared/node-pool-fixes";
import {
  describeFight,
  describePeak,
  describeProvisioningClash,
  describeShortage,
  listTags,
} from "./shared/scaling-advice";
import { fix } from "./shared/scaling-fixes";
import { describe, figure, PLAIN_KEYS } from "./shared/wording";

const ELSEWHERE = "another stack has nodes for this cluster";
const WITHOUT_TAG = {
  label: "Without a label's tag, a pod that selects the label starts no node.",
  taint: "Without a taint's tag, nodes start for pods that cannot run on them.",
};

const messages: MessagesFor<Obstacles> = {
  countBesideScaler: describeFight,

  boundOutsideGroup: ({ role, asked, own, by }) =>
    sentences(
      `${describe(own)}, but in the cluster autoscaler ${quote(by)}, ${describe(asked)}. The autoscaler never changes the group's own bounds, so AWS refuses each resize past them.`,
      poolFix.setNumber(
        `the autoscaler's ${role}imum`,
        `at ${role === "min" ? "least" : "most"} ${own.value}`,
      ),
    ),
  groupNotDiscovered: ({ tags, by }) =>
    sentences(
      `The group has room to grow, but the cluster autoscaler ${quote(by)} takes only groups that have all of its discovery tags.`,
      either(poolFix.exemptPool("it should keep its size"), fix.tagGroup(listTags(tags))),
      "The autoscaler can then also remove its idle nodes.",
    ),
  taggedForOtherCluster: ({ cluster, other }) =>
    sentences(
      `The group is tagged as part of the cluster ${quote(cluster)}, but for the autoscaler of ${quote(other)}. Its own cluster's autoscaler may miss it, and the other's may take it.`,
      either(
        poolFix.exemptPool("your autoscaler looks for that name"),
        fix.tagGroup(`${listTags([AUTOSCALER_PREFIX + cluster])} in place of the other`),
      ),
    ),
  otherClusterDiscovered: ({ asked, cluster }) =>
    `The autoscaler looks for the groups of ${quote(asked)}, but EKS tags this stack's groups with their cluster's name, ${quote(cluster)}. So it finds none. ${fix.discoverOwnCluster()}`,
  templateTagsMissing: ({ tags, kinds }) =>
    sentences(
      "The group's minimum is 0, and the autoscaler knows an empty group's nodes only by its tags. These are missing, or differ from what the nodes get.",
      ...kinds.map((kind) => WITHOUT_TAG[kind]),
      fix.tagGroup(
        `${listTags(tags)}, with the nodes' own values${kinds.includes("taint") ? " (for a taint, value:Effect)" : ""}`,
      ),
    ),
  templateTagsOnManagedGroup: ({ tags }) =>
    sentences(
      `The group has ${listTags(tags)}, with no such label or taint. A managed group's tags never reach its Auto Scaling group, so the autoscaler does not see them when it plans a node for the empty group.`,
      either(fix.tagThroughResource(), fix.markManagedGroup()),
    ),

  rangeTooSmall: (shortage) => describeShortage(shortage),
  clusterLimitTooLow(data) {
    const { size, zones, limit, cluster, unit, perNode, others } = data;
    const own = size.value * zones * perNode;
    return sentences(
      `${describePeak(data)}. At ${perNode} ${unit} a node, that is ${figure(own)} ${unit}${others > 0 ? `, and the other pools run at least ${figure(others)}` : ""}.`,
      `But in the cluster ${quote(cluster)}, ${describe(limit)}. That limit counts every pool, so this one stops short of its maximum.`,
      either(
        poolFix.setNumber("the limit", `at least ${Math.ceil(own + others)}`),
        poolFix.exemptPool("it is meant as a cap"),
      ),
    );
  },
  autoscalingBesideProvisioning: describeProvisioningClash,

  everyPoolTainted: ({ pools }) =>
    sentences(
      `${pools === 1 ? "The cluster's only pool has" : `Each of the cluster's ${pools} pools has`} a taint that keeps pods off, so system pods such as DNS have no node to run on.`,
      either(fix.addUntaintedPool(), poolFix.exemptPool(`they tolerate it, or ${ELSEWHERE}`)),
    ),
  noNodeForDns: ({ groups }) =>
    sentences(
      `${groups === 0 ? "The cluster has no node group" : "Every node group of the cluster starts empty"}, so CoreDNS has no node to run on, and nor has an autoscaler. The update waits for this add-on, and then fails.`,
      either(fix.startOneGroup(), poolFix.exemptPool(ELSEWHERE)),
    ),
  ignoredCountBesidePools: ({ initial }) =>
    `${initial.path} is ${initial.value}, and the cluster has nodePools. ignoreChanges does not apply to a create, and GKE refuses both together. ${poolFix.removeClusterCount()}`,
  poolNotExternal: ({ cluster }) =>
    `The pool has none of the externalPoolTags of the cluster ${quote(cluster)}, so a later update of the cluster deletes it. ${fix.tagAsExternal()}`,
};

/** It judges the stack, because only then are a resource's dependencies known. */
export const nodePoolCanScale = defineRule({
  name: "node-pool-can-scale",
  displayName: "Node pools can scale",
  description: "The rest of the stack should let a node pool scale as it is written.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. A new address range can replace a cluster, and an autoscaler that finds a group can also shrink it.",
  messages,
  plainKeys: PLAIN_KEYS,
  covers: bearsOnScaling,
  stack(all, context) {
    const resources = all.filter((resource) => !isOfNoConcern(resource, context));
    const reported = resources.map(({ inputs }) => new Set(inputs.encryptedPaths));
    for (const { id, data, on } of obstaclesIn(context)) context.report(id, data as never, on);
    for (const [index, resource] of resources.entries()) {
      const paths = resource.inputs.encryptedPaths.filter((path) => !reported[index]?.has(path));
      if (paths.length > 0) context.gap(gap("encryptedInputs", { paths }), resource);
    }
  },
});
