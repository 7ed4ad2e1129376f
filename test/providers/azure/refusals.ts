import { aksCluster, aksPool } from "../support/kinds";
import type { Refusal } from "../support/try-refusals";

const orchestrating = (orchestratorVersion: string) => ({
  defaultNodePool: { nodeCount: 3, orchestratorVersion },
});
const cluster = { kind: aksCluster, inputs: { kubernetesVersion: "1.32.1", ...orchestrating("1.32.1") } };
const matched = { fix: "matchControlPlane", edits: { cluster: orchestrating("1.32.1") } };

const inline = (name: string, vmSize = "Standard_D2s_v5") => ({ name, mode: "System", count: 3, vmSize });
const listing = (...agentPoolProfiles: object[]) => ({ agentPoolProfiles });
const native = {
  cluster: {
    kind: {
      type: "azure-native:containerservice:ManagedCluster",
      inputs: (resourceName) => ({ resourceName }),
    },
    inputs: listing(inline("system")),
  },
  pool: {
    kind: { type: "azure-native:containerservice:AgentPool", inputs: (agentPoolName) => ({ agentPoolName }) },
    inputs: { resourceName: "@cluster.resourceName", count: 3, vmSize: "Standard_D4s_v5" },
  },
};
const asAgentPool = { fix: "undoAndAddPool", edits: { cluster: listing(inline("system")), pool: {} } };

export const AZURE_REFUSALS: Refusal[] = [
  {
    title: "a default pool ahead of its AKS control plane",
    resources: { cluster },
    faulty: { cluster: orchestrating("1.33.1") },
    error: /ahead of its control plane/,
    onNew: { says: ["cluster: versionSkew!"], ...matched },
    onRunning: { says: ["cluster: versionSkew!", "cluster: recycled"], ...matched },
  },
  {
    title: "an AKS pool too far behind its control plane",
    resources: {
      cluster,
      pool: {
        kind: aksPool,
        inputs: { kubernetesClusterId: "@cluster.id", nodeCount: 2, orchestratorVersion: "1.32.1" },
      },
    },
    faulty: { pool: { orchestratorVersion: "1.28.1" } },
    error: /is not available for Node Pool/,
    onNew: {
      says: ["pool: versionSkew!"],
      fix: "matchControlPlane",
      edits: { pool: { orchestratorVersion: "1.32.1" } },
    },
    onRunning: {
      says: ["pool: versionSkew!", "pool: recycled"],
      fix: "matchControlPlane",
      edits: { pool: { orchestratorVersion: "1.32.1" } },
    },
  },
  {
    title: "an AKS control plane that skips a minor",
    resources: { cluster },
    faulty: { cluster: { kubernetesVersion: "1.34.1" } },
    error: /cannot skip a minor/,
    onRunning: {
      says: ["cluster: minorSkipped"],
      fix: "oneMinorAtATime",
      edits: { cluster: { kubernetesVersion: "1.33" } },
    },
  },
  {
    title: "a long name of a Windows pool",
    resources: { pool: { kind: aksPool, inputs: { osType: "Windows", nodeCount: 2 } } },
    faulty: { pool: { name: "#windows" } },
    error: /at most 6 characters/,
    onNew: { says: ["pool: nameRefused!"], fix: "setIfNew", edits: { pool: { name: "#p" } } },
    onRunning: {
      says: ["pool: nameRefused!", "pool: replaced!", "pool: leftWithout!"],
      fix: "keepIfExists",
      edits: { pool: { name: "#p" } },
    },
  },
  {
    title: "a pool added to the list of azure-native",
    resources: native,
    deployed: { pool: undefined },
    faulty: { cluster: listing(inline("system"), inline("jobs")), pool: undefined },
    onRunning: { says: ["cluster: poolAddedInline!"], ...asAgentPool },
  },
  {
    title: "a new vmSize in that list",
    resources: native,
    deployed: { pool: undefined },
    faulty: { cluster: listing(inline("system", "Standard_D4s_v5")), pool: undefined },
    onRunning: { says: ["cluster: inlineSizeChanged"], ...asAgentPool },
  },
  {
    title: "an ignored list that names a pool which is gone",
    resources: { cluster: { ...native.cluster, ignoreChanges: ["agentPoolProfiles"] } },
    drift: { cluster: listing(inline("system2")) },
    faulty: { cluster: { disableLocalAccounts: true } },
    // The stack refreshes what has drifted before it follows the fixes.
    onRunning: { says: ["cluster: ignoredPoolGone"], fix: "refreshFirst", edits: {} },
  },
];
