import type { Case } from "../support/case";
import { aksCluster, aksPool } from "../support/kinds";

const autoscaled = (maxCount) => ({ defaultNodePool: { autoScalingEnabled: true, minCount: 1, maxCount } });
const podRange = (prefix) => ({
  networkProfile: { networkPlugin: "azure", networkPluginMode: "overlay", podCidr: `10.244.0.0/${prefix}` },
});

export const SCALING: Case[] = [
  {
    fix: "setNumber",
    title: "autoscaling with no minimum, where the organisation requires one",
    kind: aksPool,
    inputs: { autoScalingEnabled: true, maxCount: 9 },
    limits: { minNodes: 2 },
    scaledTo: 7,
    after: { inputs: { minCount: 2 } },
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "update", nodes: [7, 7] },
  },
  {
    fix: ["widenRangeIfNew", "setMaximum"],
    title: "a pod range for 8 nodes",
    kind: aksCluster,
    inputs: { ...autoscaled(9), ...podRange(21) },
    deployed: { inputs: autoscaled(6) },
    scaledTo: 5,
    onNew: { after: { inputs: podRange(20) }, does: "create", nodes: 1 },
    onRunning: {
      after: { inputs: autoscaled(7), refresh: true },
      does: "update",
      nodes: [5, 5],
      holds: { maxCount: 7 },
    },
  },
  {
    title: "a new pod range replaces the cluster",
    kind: aksCluster,
    inputs: { ...autoscaled(6), ...podRange(21) },
    scaledTo: 5,
    after: { inputs: podRange(20) },
    onRunning: { does: "replace", nodes: [5, 1] },
  },
  {
    fix: "removeSpotSurge",
    title: "a surge on a Spot pool",
    kind: aksPool,
    inputs: {
      nodeCount: 5,
      priority: "Spot",
      evictionPolicy: "Delete",
      upgradeSettings: { maxSurge: "1", drainTimeoutInMinutes: 15 },
    },
    stopsPreview: true,
    deployed: { inputs: { upgradeSettings: { maxSurge: undefined } } },
    after: { inputs: { upgradeSettings: { maxSurge: undefined } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [5, 5] },
  },
  {
    title: "a pool that loses its drain timeout is replaced",
    kind: aksPool,
    inputs: { nodeCount: 5, upgradeSettings: { maxSurge: "1", drainTimeoutInMinutes: 15 } },
    after: { inputs: { upgradeSettings: { drainTimeoutInMinutes: undefined } } },
    onRunning: { does: "replace", nodes: [5, 5] },
  },
  {
    fix: "surgeInstead",
    title: "unavailable nodes in a System pool",
    kind: aksPool,
    inputs: { nodeCount: 5, mode: "System", upgradeSettings: { maxUnavailable: "1" } },
    deployed: { inputs: { mode: "User" } },
    after: { inputs: { upgradeSettings: { maxUnavailable: undefined, maxSurge: "1" } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [5, 5], holds: { upgradeSettings: { maxSurge: "1" } } },
  },
  {
    fix: "turnAutoscalingOff",
    title: "an autoscaled default pool beside auto-provisioning",
    kind: aksCluster,
    inputs: { ...autoscaled(40), nodeProvisioningProfile: { mode: "Auto" } },
    scaledTo: 30,
    after: {
      inputs: {
        defaultNodePool: {
          autoScalingEnabled: false,
          minCount: undefined,
          maxCount: undefined,
          nodeCount: 3,
        },
      },
    },
    onNew: { does: "create", nodes: 3 },
    onRunning: { does: "update", nodes: [30, 3] },
  },
];
