import { either, sentences } from "../core/fix";
import { defineRule, type Messages, type MessagesFor } from "../core/rule";
import { listOf } from "../core/text";
import { sizedThings } from "../readers/node-pools";
import { isPoolType } from "../readers/node-pools/clouds";
import type { Doubts } from "../readers/node-pools/faults";
import type { Limits, NodePool, Role } from "../readers/node-pools/node-pool";
import { isKnown, type KnownSize } from "../readers/node-pools/size";
import { nodePoolSettingsCompatible } from "./node-pool-settings-compatible";
import { nodePoolSizePreserved } from "./node-pool-size-preserved";
import { nodePoolSizeRange } from "./node-pool-size-range";
import { cloudFaults } from "./shared/cloud-faults";
import { fix } from "./shared/node-pool-fixes";
import { describeProvisioningClash, listTags } from "./shared/scaling-advice";
import { fix as scalingFix } from "./shared/scaling-fixes";
import { adviceToSet, keepingNodes } from "./shared/size-advice";
import { sizeFaults } from "./shared/size-faults";
import { describe, figure, PLAIN_KEYS } from "./shared/wording";

interface AboveQuota {
  aboveQuota: { size: KnownSize; role: Role; quota: NonNullable<Limits["quota"]>; pool: NodePool };
}

const QUOTAS = {
  "an EKS node group": (nodes: string) => `the default quota of ${nodes} nodes in an EKS node group`,
  "a GKE zone": (nodes: string) => `GKE's limit of ${nodes} nodes in each zone of a pool`,
  "a GKE cluster": (nodes: string) => `GKE's limit of ${nodes} nodes in a cluster`,
};

const TAG_VALUES = {
  taint: 'a value such as "true:NoSchedule", which ends in :NoSchedule, :NoExecute or :PreferNoSchedule',
  resources: 'a Kubernetes quantity, such as "1" or "100Gi"',
};

const doubts: MessagesFor<AboveQuota & Doubts> = {
  aboveQuota: ({ size, role, quota, pool }) =>
    sentences(
      `${describe(size)}, above ${QUOTAS[quota.of](figure(quota.nodes))}.`,
      fix.exemptPool("your own limit is higher"),
      "Otherwise the size has to come down.",
      adviceToSet(pool, role, size, `at most ${quota.nodes}`),
    ),
  noMaximum: ({ switchPath, path, cloud, isRefusedOnUpdate }) =>
    sentences(
      isRefusedOnUpdate
        ? `${switchPath} is true without a ${path} above 0, which the provider refuses on update.`
        : `${switchPath} is true without ${path}, which ${cloud} may refuse.`,
      fix.setMaximum(path, "at least 1"),
    ),

  someSizesMissing: ({ path, pool }) =>
    `${path} has only some of minSize, desiredSize and maxSize. EKS creates a group from all three or none. ${keepingNodes(pool, fix.setAllEksSizes())}`,
  negativeDesired: ({ desired }) =>
    `${describe(desired)}. The provider drops that on create, but sends it on update, and Auto Scaling then refuses it. ${fix.leaveCountOut(desired.path)}`,
  noRoomToRoll: ({ inService, max, pool }) =>
    sentences(
      `${describe(inService)}, and ${describe(max)}. CloudFormation refuses a rolling update that has no room to replace an instance.`,
      keepingNodes(pool, fix.setNumber(max.path, `at least ${inService.value + 1}`)),
    ),
  sizesOnFargate: ({ sizes }) =>
    `${listOf(sizes.map(describe))}, but Batch takes no minimum or desired size for Fargate. ${fix.removeFargateSizes(listOf(sizes.map(({ path }) => path)))}`,
  defaultSizeBesideZero({ min, argument, isHidden }) {
    const startEmpty = fix.setCount(argument, "0");
    return isHidden
      ? `${describe(min)}, but the group starts 2 nodes, the default of @pulumi/eks when ${argument} is left out. Policies cannot see what the program gave the eks component, so a written 2 looks the same. ${either(fix.exemptPool("you want those nodes"), startEmpty)}`
      : `${describe(min)}, but ${argument} is left out, so @pulumi/eks starts 2 nodes. ${either(scalingFix.writeEksDefault(argument), startEmpty)}`;
  },
  autoModeBootstrapsAddons: ({ path }) =>
    sentences(
      `Auto Mode is on and ${path} is not false, which EKS refuses on create. A cluster that turned Auto Mode on later keeps its old value.`,
      fix.ignoreInitialCount("cluster", path),
      fix.setCountIfNew("cluster", path, "false"),
    ),

  chartInstallsNothing: ({ hasDottedKey }) =>
    sentences(
      "The values have neither autoDiscovery.clusterName nor autoscalingGroups, so the chart installs no autoscaler, and still succeeds.",
      hasDottedKey && "A key with a dot in it is not read as a path.",
      scalingFix.nestChartValues(),
    ),
  namedGroupInvalid: ({ path }) =>
    `${path} is no valid group, so the cluster autoscaler stops as it starts. ${scalingFix.completeNamedGroup()}`,
  templateTagDropped: ({ tag, kind }) =>
    `The cluster autoscaler cannot read the value of ${listTags([tag])}, and drops it in silence. ${scalingFix.tagGroup(`that tag with ${TAG_VALUES[kind]}`)}`,

  requirementsDisjoint: ({ paths }) =>
    `${listOf(paths)} leave no value for their key, so Karpenter can start no node. ${scalingFix.correctRequirement()}`,
  requirementMisspelt: ({ paths, key, known }) =>
    `No node can meet ${listOf(paths)}: the values of ${key} are ${listOf(known)}. The update succeeds, and the pool starts no node. ${scalingFix.correctRequirement()}`,
  limitBelowOneNode: ({ limit: { path, value }, resource, least }) =>
    resource === "cpu"
      ? `${path} is ${value}, but the smallest node that the pool allows has ${least}, so Karpenter starts none. ${fix.setNumber(path, `at least ${least}`)}`
      : `${path} is ${figure(value)} bytes, which is less than any node has, so Karpenter starts none. ${fix.setNumber(path, 'a size with its unit, such as "1000Gi"')}`,

  clusterWithoutNodes: ({ path }) =>
    sentences(
      "The cluster has no nodePools and no initialNodeCount above 0, which GKE may refuse on create, even with removeDefaultNodePool.",
      fix.ignoreInitialCount("cluster", path),
      fix.setCountIfNew("cluster", path, "1"),
    ),
  provisioningWithoutLimits: ({ switchPath, path }) =>
    `${switchPath} is true, and GKE's auto-provisioning needs limits for both cpu and memory. ${fix.setClusterLimits(path)}`,
  emptyAutoscaling: ({ path, maxPath }) =>
    sentences(
      `${path} is empty. Recent providers send that as autoscaling with no maximum, which GKE refuses.`,
      either(fix.setMaximum(maxPath, "at least 1"), fix.removeEmptyAutoscaling()),
    ),

  noSystemPool: () =>
    `agentPoolProfiles has no pool in System mode. AKS needs one, so this fails on create or replace, even if a separate AgentPool adds it later. ${fix.giveSystemPool()}`,
  unavailableNotAllowed: ({ path, surgePath, isSystem }) =>
    `${path} is above 0, which AKS may refuse ${isSystem ? "in a System pool" : "beside a surge above 0"}. ${scalingFix.surgeInstead(path, surgePath)}`,
  autoscalingBesideProvisioning: describeProvisioningClash,
  emptyPool: ({ count }) =>
    `${describe(count)}, which only LKE Enterprise accepts. ${either(fix.exemptPool("the cluster has that tier"), fix.setCount(count.path, "at least 1"))}`,
  cannotGrow: ({ max }) =>
    `autoscaling is on, but ${describe(max)}, so a new pool cannot grow. ${fix.setMaximum(max.path, `more than ${max.value}`)}`,
  minimumZeroReplaced: () =>
    `minSize is 0, but the provider sends 1 when it creates a pool whose size is above 0. ${fix.resendMinimum()} ${fix.exemptPool("that is done")}`,
};

export const nodePoolSizePlausible = defineRule({
  name: "node-pool-size-plausible",
  displayName: "Node pool sizes are plausible",
  description: "Node pool sizes may fail, or may not do what they say.",
  level: "advisory",
  severity: "low",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message. The finding rests on something that the pack cannot see, such as your quota.",
  // It also reports what the blocking policies find and cannot be certain of, in their words.
  messages: {
    ...notingIgnored(
      nodePoolSizeRange.messages,
      nodePoolSettingsCompatible.messages,
      nodePoolSizePreserved.messages,
    ),
    ...doubts,
  } as Readonly<Record<string, (data: object) => string>>,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource(resource, context) {
    for (const pool of context.read(sizedThings, resource)) {
      for (const { id, data, certainty } of sizeFaults(pool))
        if (certainty !== "certain") context.report(id, data);
      const role = pool.max === undefined ? "desired" : "max";
      const [size, quota] = [pool[role], pool.limits.quota];
      if (quota !== undefined && isKnown(size) && size.value > quota.nodes)
        context.report("aboveQuota", { size, role, quota, pool });
    }
    for (const list of ["range", "conflicts", "lostZeros", "doubts"] as const) {
      for (const { id, data, certainty } of cloudFaults(list, resource, context)) {
        if (certainty !== "certain")
          context.report(id, certainty === "ignored" ? { ...(data as object), restsOnIgnored: true } : data);
      }
    }
  },
});

function notingIgnored(...catalogues: Messages[]): Messages {
  const NOTE =
    "On a pool that exists, Pulumi takes a value under ignoreChanges from state, and not from the program.";
  return Object.fromEntries(
    catalogues
      .flatMap(Object.entries<Messages[string]>)
      .map(([id, word]) => [
        id,
        (data: { restsOnIgnored?: true }) => sentences(word(data as never), data.restsOnIgnored && NOTE),
      ]),
  );
}
