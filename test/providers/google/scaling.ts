import { bounds } from "../../support/resources";
import type { Case } from "../support/case";
import { gkeCluster } from "../support/kinds";

const podRange = (prefix) => ({ ipAllocationPolicy: { clusterIpv4CidrBlock: `10.4.0.0/${prefix}` } });
const workers = (max) => ({
  nodePools: [
    {
      name: "workers",
      initialNodeCount: 1,
      ...bounds(1, max),
      nodeConfig: { machineType: "n2-standard-16" },
    },
  ],
});
const limits = (cpu) => ({
  clusterAutoscaling: {
    enabled: true,
    resourceLimits: [
      { resourceType: "cpu", maximum: cpu },
      { resourceType: "memory", maximum: 999 },
    ],
  },
});

export const GKE_SCALING: Case[] = [
  {
    fix: ["widenRangeIfNew", "setMaximum"],
    title: "a GKE pod range for 8 nodes",
    kind: gkeCluster,
    inputs: { ...workers(9), ...podRange(21) },
    scaledTo: 7,
    onNew: { after: { inputs: podRange(20) }, does: "create", nodes: 1 },
    onRunning: { after: { inputs: workers(8) }, does: "update", nodes: [7, 7] },
  },
  {
    title: "a new pod range replaces a GKE cluster",
    kind: gkeCluster,
    inputs: { ...workers(9), ...podRange(21) },
    scaledTo: 7,
    after: { inputs: podRange(20) },
    onRunning: { does: "replace", nodes: [7, 1] },
  },
  {
    fix: "setNumber",
    title: "a limit on CPUs below a pool's maximum",
    kind: gkeCluster,
    inputs: { ...workers(6), ...limits(64) },
    scaledTo: 4,
    after: { inputs: limits(96) },
    onNew: { does: "create", nodes: 1 },
    onRunning: { does: "update", nodes: [4, 4] },
  },
];
