import type { Fixes } from "../../core/fix";

// `what` is the thing that a new initialNodeCount replaces: "pool", or "cluster" if the pool is part of one.

const REFRESH_ONE = "pulumi up --refresh --target ITS_URN";

const sizes = {
  raiseMaximum: () => "Raise the maximum.",
  lowerMinimum: () => "Lower the minimum.",
  setNumber: (path: string, needed: string) => `Set ${path} to ${needed}.`,
  setCount: (path: string, needed: string) =>
    `Set ${path} to ${needed}. The provider sends that count to the cloud, so a pool that has grown past it shrinks.`,
  setMaximum: (path: string, needed: string) =>
    `Set ${path} to ${needed}. A pool that runs more than its new maximum shrinks.`,
  setCountIfNew: (what: string, path: string, needed: string) =>
    `If the ${what} is new, set ${path} to ${needed}.`,
  leaveCountOut: (path: string) =>
    `Leave ${path} out: a new pool then starts at its minimum, and one that exists keeps its nodes.`,
  ignoreCount: (path: string) => `Add "${path}" to ignoreChanges.`,
  renameIgnoredPath: (path: string) => `Write "${path}".`,
  exemptPool: (condition: string) => `If ${condition}, exempt the resource.`,
} satisfies Fixes;

const config = {
  useNullishDefault: () => "Use `??`. A pool that exists then gets the 0, and may lose its nodes.",
  testForNone: () => "In Python, test with `is None`.",
} satisfies Fixes;

const drift = {
  ignoreCountsFirst: (paths: string, what: string) =>
    `First add ${paths} to ignoreChanges, so that no refreshed update resizes or replaces the ${what}.`,
  refreshOnePool: () =>
    `Restore it with ${REFRESH_ONE}. Without --target, every other pool also goes back to any count that the program sets and does not ignore, and the update fails on any AKS default pool whose count has moved.`,
  matchTheCloud: () => "Change the program to match.",
} satisfies Fixes;

const eks = {
  keepEksNodes: (path: string) =>
    `When any size changes, the provider also sends the desired size, which shrinks a group that has grown. So if the group exists, add "${path}" to its ignoreChanges, and apply the change with ${REFRESH_ONE}.`,
  refreshEksSize: () =>
    `If the group exists, update it with ${REFRESH_ONE}, which sends the size that it runs now. Taking the size out of ignoreChanges would shrink a group that has grown.`,
  scaleEksFirst: () => "If that size is out of bounds too, scale the group in EKS first.",
  setAllEksSizes: () => "Set all three.",
  keepOneUnavailable: () => "Remove one of them.",
  upgradeEks: (version: string) =>
    `Upgrade to ${version} or later; a group that already exists will then shrink to the sizes asked for.`,
  replaceZerosFirst: () => "To keep a running group, first write its present sizes in place of the zeros.",
  moveZeroIntoOptions: () =>
    "Move it into nodeGroupOptions; a group that already exists will then get the 0.",
  ignoreScalingChanges: (path: string) => `Set ${path} (@pulumi/eks 3.0.0 or later).`,
  ignoreOnChild: () =>
    "Give the group inside the component its own ignoreChanges, with the option transforms.",
  moveIntoOptions: () =>
    "On an eks.Cluster that goes in nodeGroupOptions, so move every setting of the nodes there too: eks refuses most of them beside it, and drops nodeRootVolumeEncrypted in silence.",
  removeInertIgnore: () => "Remove the entry.",
} satisfies Fixes;

const aws = {
  zeroMinimumToo: () => "Set minSize to 0 too, which empties a group that already exists.",
  leaveSizeAlone: () => "Write -1 to leave a size alone.",
  scheduleZero: () => "Write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
  giveScheduleASize: () => "Give it a size, which the group then gets each time.",
  narrowHealthyRange: () => "Bring them within 100 of each other.",
  removeFargateSizes: (paths: string) => `Remove ${paths}, and keep only the maximum.`,
} satisfies Fixes;

const gke = {
  ignoreInitialCount: (what: string, path: string) =>
    `If the ${what} exists, add "${path}" to its ignoreChanges: a new value replaces it.`,
  removeInitialCount: (what: string) =>
    `Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the ${what}.`,
  keepClusterCount: () =>
    'If the cluster exists, add "initialNodeCount" to ignoreChanges: changing or removing that count replaces the cluster.',
  removeClusterCount: () => "If it is new, remove initialNodeCount.",
  removeClusterNodeConfig: () => "Remove the cluster's nodeConfig: each pool has its own.",
  stayOffAutopilot: () =>
    "If the cluster exists without Autopilot, leave Autopilot off: turning it on replaces the cluster.",
  removeAutopilotPools: (pools: string) => `Otherwise remove ${pools}.`,
  keepOneKindOfBounds: () =>
    "Remove one kind of bounds. A pool that runs more than the maximum that is left shrinks.",
  removeEmptyAutoscaling: () => "Remove the block, which turns autoscaling off.",
  removeSurgeSettings: () => "Remove maxSurge and maxUnavailable.",
  chooseBlueGreen: (path: string) => `Set ${path} to "BLUE_GREEN", without maxSurge or maxUnavailable.`,
  removeBlueGreenSettings: () => "Remove blueGreenSettings.",
  setClusterLimits: (path: string) =>
    `Give ${path} a maximum for cpu and one for memory. They count every pool, so leave room for those that run now.`,
  resizeWithGcloud: (condition: string, command: string) =>
    `If ${condition}, set each of its zones to the minimum: ${command}`,
  autoscaleWithGcloud: (command: string) =>
    `If Pulumi plans no update, turn autoscaling on in GKE itself: ${command}`,
} satisfies Fixes;

const aks = {
  keepDefaultPoolNodes: () =>
    `When the default pool changes, the provider also sends the count that is in Pulumi's state, which can shrink a pool that has grown. So if the cluster exists, apply the change without a nodeCount, and with ${REFRESH_ONE}.`,
  setBothBounds: (paths: string) => `Set ${paths}, with room for the nodes that the pool runs now.`,
  turnAutoscalingOn: (path: string) => `Set ${path} to true.`,
  removeBounds: () => "Remove the bounds, which can set a pool that has grown back to its count.",
  useUserMode: (path: string) =>
    `Set the mode to "User". That keeps the nodes of a pool that exists, while another ${path} takes a new pool.`,
  giveSystemPool: () => 'Give one pool the mode "System".',
  removeSpotSettings: (paths: string) =>
    `Remove ${paths}. A new priority, to Spot or from it, replaces a pool that exists.`,
} satisfies Fixes;

const scaleway = {
  resendMinimum: () => `Once the pool exists, send the 0 with ${REFRESH_ONE}.`,
} satisfies Fixes;

export const fix = { ...sizes, ...config, ...drift, ...eks, ...aws, ...gke, ...aks, ...scaleway };
