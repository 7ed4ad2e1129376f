import { either, sentences } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { listOf, quote } from "../core/text";
import { isPoolType } from "../readers/node-pools/clouds";
import type { Conflicts } from "../readers/node-pools/faults";
import { cloudFaults, reportCertain } from "./shared/cloud-faults";
import { fix } from "./shared/node-pool-fixes";
import { describeShortage } from "./shared/scaling-advice";
import { fix as scalingFix } from "./shared/scaling-fixes";
import { keepingNodes } from "./shared/size-advice";
import { describe, PLAIN_KEYS } from "./shared/wording";

const REFUSED_TOGETHER = "refuses both together, so this fails on create or replace.";

const messages: MessagesFor<Conflicts> = {
  bothCounts: ({ initial, count, isInline }) =>
    `${describe(initial)} and ${describe(count)}. The provider ${REFUSED_TOGETHER} ${fix.removeInitialCount(isInline ? "cluster" : "pool")}`,
  clusterCountBesidePools: ({ initial }) =>
    `${describe(initial)}, and the cluster has nodePools. GKE ${REFUSED_TOGETHER} ${fix.keepClusterCount()} ${fix.removeClusterCount()}`,
  nodeConfigBesidePools: () =>
    `The cluster has both nodeConfig and nodePools. GKE ${REFUSED_TOGETHER} ${fix.removeClusterNodeConfig()}`,
  inlinePoolsOnAutopilot: ({ path }) =>
    `${path} is set, and Autopilot takes no node pools. ${fix.stayOffAutopilot()} ${fix.removeAutopilotPools("nodePools")}`,
  poolOnAutopilot: ({ cluster }) =>
    `The cluster ${quote(cluster)} is an Autopilot cluster, which takes no node pools. ${fix.stayOffAutopilot()} ${fix.removeAutopilotPools("the pool")}`,
  mixedBounds: ({ perZone, total }) =>
    `${describe(perZone)} and ${describe(total)}. GKE takes bounds for each zone or in total, not both. ${fix.keepOneKindOfBounds()}`,
  surgeBesideBlueGreen: ({ size, strategyPath }) =>
    `${describe(size)}, but ${strategyPath} is BLUE_GREEN, which takes no surge settings. This fails on create or replace. ${fix.removeSurgeSettings()}`,
  blueGreenBesideSurge: ({ path, strategyPath }) =>
    `${path} is set, but the strategy is SURGE. This fails on create or replace. ${either(fix.removeBlueGreenSettings(), fix.chooseBlueGreen(strategyPath))}`,
  noSurge: ({ surge, unavailable }) =>
    `${describe(surge)} and ${describe(unavailable)}. A surge upgrade needs one of them above 0. ${fix.setNumber(surge.path, "1")}`,

  bothUnavailable: ({ count, share }) =>
    `${describe(count)} and ${describe(share)}. EKS takes only one of them. ${fix.keepOneUnavailable()}`,
  unavailableAboveMaximum: ({ count, max }) =>
    `${describe(count)}, but ${describe(max)}. EKS refuses more unavailable nodes than the group can have. ${fix.setNumber(count.path, `at most ${max.value}`)}`,
  healthyRangeTooWide: ({ least, most }) =>
    `${describe(least)} and ${describe(most)}. Auto Scaling refuses a wider range than 100. ${fix.narrowHealthyRange()}`,
  scheduleWithoutSize: () =>
    `minSize, desiredCapacity and maxSize are all -1. Auto Scaling needs at least one size. ${fix.giveScheduleASize()}`,

  boundsMissing: ({ switchPath, paths, pool }) =>
    `${switchPath} is true, and the provider then needs both bounds. ${keepingNodes(pool, fix.setBothBounds(listOf(paths)))}`,
  boundsWithoutAutoscaling: ({ switchPath, bounds }) =>
    sentences(
      `${listOf(bounds.map(describe))}, but autoscaling is off, and AKS then refuses bounds.`,
      either(fix.turnAutoscalingOn(switchPath), fix.removeBounds()),
    ),
  unfitForSystem: ({ modePath, path, value }) =>
    `${modePath} is System and ${path} is ${value}. AKS allows ${value} nodes in User pools only. ${fix.useUserMode(path)}`,
  spotSettingsWithoutSpot: ({ paths }) =>
    `The pool is not Spot, and the provider then refuses ${listOf(paths)} on create or replace. ${fix.removeSpotSettings(listOf(paths))}`,
  surgeOnSpot: ({ paths }) =>
    `The pool is Spot, and AKS then refuses ${listOf(paths)}. ${scalingFix.removeSpotSurge(listOf(paths))}`,
  autoscalingOnAvailabilitySet: ({ switchPath, typePath }) =>
    sentences(
      `${switchPath} is true and ${typePath} is AvailabilitySet. AKS autoscales only scale sets, and a new type may replace the cluster.`,
      either(
        fix.setCountIfNew("cluster", typePath, '"VirtualMachineScaleSets"'),
        scalingFix.turnAutoscalingOff(switchPath),
      ),
    ),
  podRangeTooSmall: (shortage) =>
    describeShortage(shortage, "AKS counts every pool's maximum, and refuses the cluster."),

  autoModePartlyOn: ({ on, off }) =>
    `Auto Mode is on in ${listOf(on)}, but not in ${listOf(off)}. EKS takes all three parts or none, so this fails on create or replace. ${scalingFix.completeAutoMode(listOf(off))}`,
  nodeRoleWithoutPools: () =>
    `computeConfig has a nodeRoleArn and no nodePools. EKS takes both or neither. ${either(scalingFix.listBuiltInPool(), scalingFix.removeNodeRole())}`,
  builtInPoolsWithoutRole: () =>
    `computeConfig has nodePools and no nodeRoleArn. EKS takes both or neither. ${scalingFix.setNodeRole()}`,

  requirementRefused: ({ path, needed }) =>
    `The API server refuses ${path}, which needs ${needed}. ${scalingFix.correctRequirement()}`,
  budgetHalfScheduled: ({ given, missing }) =>
    `${given} is set, and the API server takes a schedule and a duration only together. ${scalingFix.completeBudget(missing)}`,
  besideReplicas: ({ paths }) =>
    `spec.replicas is set, and the API server then refuses a weight, and every limit but that on nodes. ${scalingFix.removeBesideReplicas(listOf(paths))}`,

  noCountOrAutoscaler: ({ countPath, autoscalerPath }) =>
    `Neither ${countPath} nor ${autoscalerPath} is set, and Linode needs one of them. ${fix.setCount(countPath, "at least 1")}`,
};

export const nodePoolSettingsCompatible = defineRule({
  name: "node-pool-settings-compatible",
  displayName: "Node pool settings go together",
  description: "Node pool settings must not conflict.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. On GKE, a new initialNodeCount replaces the pool or the cluster, and so does removing a cluster's own.",
  messages,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource: (resource, context) => reportCertain(cloudFaults("conflicts", resource, context), context),
});
