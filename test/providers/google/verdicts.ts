import type { Case } from "../support/case";
import { gkeCluster, gkePool } from "../support/kinds";

const autoscaling = { minNodeCount: 1, maxNodeCount: 9 };

export const VERDICTS: Case[] = [
  {
    title: "sends a count for each zone",
    kind: gkePool,
    inputs: { location: "us-central1", nodeCount: 1 },
    after: { inputs: { nodeCount: 2 } },
    onNew: { does: "create", nodes: 6 },
    onRunning: { does: "update", nodes: [3, 6] },
  },
  {
    title: "changes bounds and surge in place, and keeps the nodes",
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    scaledTo: 7,
    after: { inputs: { autoscaling: { maxNodeCount: 20 }, upgradeSettings: { maxSurge: 2 } } },
    onRunning: {
      does: "update",
      nodes: [7, 7],
      holds: { autoscaling: { maxNodeCount: 20 }, upgradeSettings: { maxSurge: 2 } },
    },
  },
  {
    title: "replaces a pool whose initial count gcloud rewrote",
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    drift: ({ gke }, name) => gke.resize(name, 4),
    after: { refresh: true },
    onRunning: { does: "replace", nodes: [4, 1] },
  },
  {
    title: "restores autoscaling that was switched off, so that the pack alone sees no drift",
    withPack: true,
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    drift: ({ gke }, name) => gke.setAutoscaling(name, {}),
    after: { refresh: true },
    onRunning: { does: "update", nodes: [1, 1], holds: { autoscaling: { enabled: true } } },
  },
  {
    title: "writes that drift into state's inputs in a refresh, so that the pack alone sees none afterwards",
    withPack: true,
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    drift: ({ gke }, name) => gke.setAutoscaling(name, {}),
    refreshed: true,
    onRunning: { does: "update", nodes: [1, 1], holds: { autoscaling: { enabled: true } } },
  },
  {
    title: "plans nothing when GKE's reply has no autoscaling key",
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    drift: ({ gke }, name) => gke.setAutoscaling(name, undefined),
    after: { refresh: true },
    onRunning: { does: "same", nodes: [1, 1], holds: { autoscaling: undefined } },
  },
  {
    title: "replaces a cluster whose initial count changes",
    kind: gkeCluster,
    inputs: { initialNodeCount: 1 },
    after: { inputs: { initialNodeCount: 2 } },
    onRunning: { does: "replace", nodes: [1, 2] },
  },
  {
    title: "resizes a cluster's inline pool in place",
    kind: gkeCluster,
    inputs: { nodePools: [{ name: "workers", nodeCount: 1 }] },
    after: { inputs: { nodePools: [{ name: "workers", nodeCount: 3 }] } },
    onNew: { does: "create", nodes: 3 },
    onRunning: { does: "update", nodes: [1, 3] },
  },
  {
    title: "sends a minimum above the maximum on to GKE",
    kind: gkePool,
    inputs: { autoscaling: { minNodeCount: 3, maxNodeCount: 2 } },
    onNew: { does: "create", nodes: 0, fails: /the minimum 3 is above the maximum 2/ },
  },
];
