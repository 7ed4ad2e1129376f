import type { Case } from "../support/case";
import { aksCluster, aksPool, type Kind } from "../support/kinds";

const autoscaled = (minCount, nodeCount, maxCount) => ({
  autoScalingEnabled: true,
  minCount,
  nodeCount,
  maxCount,
});
const PINNED = ["node-pool-autoscaler-in-charge"];

/** The faults that a cluster's default pool shares with a pool of its own. */
function sharedCases(kind: Kind, what: string, pool: (settings: object) => object, prefix: string): Case[] {
  const grown = { kind, deployed: { inputs: pool(autoscaled(1, 5, 40)) }, scaledTo: 30 };
  const withoutCount = { inputs: pool({ nodeCount: undefined }) };
  return [
    {
      fix: "leaveCountOut",
      title: `${what} with a count beside autoscaling`,
      ...grown,
      inputs: pool(autoscaled(1, 5, 40)),
      after: [withoutCount, { refresh: true }],
      onNew: { does: ["create", "same"], nodes: [1, 1] },
      onRunning: { does: ["same", "same"], nodes: [30, 30, 30] },
    },
    {
      fix: "turnAutoscalingOn",
      title: `${what} with bounds but no autoscaling`,
      kind,
      inputs: pool({ minCount: 1, nodeCount: 5, maxCount: 40 }),
      deployed: { inputs: pool({ minCount: undefined, maxCount: undefined }) },
      after: { inputs: pool({ autoScalingEnabled: true }) },
      onNew: { does: "create", nodes: 5, remains: PINNED },
      onRunning: { does: "update", nodes: [5, 5], holds: { enableAutoScaling: true }, remains: PINNED },
    },
    {
      fix: "removeBounds",
      title: `${what} with bounds but no autoscaling`,
      ...grown,
      inputs: pool({ minCount: 1, nodeCount: 5, maxCount: 40 }),
      after: { inputs: pool({ minCount: undefined, maxCount: undefined }), refresh: true },
      onNew: { does: "create", nodes: 5 },
      onRunning: { does: "update", nodes: [30, 5], holds: { enableAutoScaling: false } },
    },
    {
      fix: "renameIgnoredPath",
      title: `${what} that ignores Terraform's name for its count`,
      ...grown,
      inputs: pool(autoscaled(1, 5, 40)),
      ignoreChanges: ["node_count"],
      after: { ignoreChanges: [`${prefix}nodeCount`], refresh: true },
      onNew: { does: "create", nodes: 5 },
      onRunning: { does: "same", nodes: [30, 30] },
    },
  ];
}

const defaultPool = (defaultNodePool: object) => ({ defaultNodePool });
const grownCluster = {
  kind: aksCluster,
  deployed: { inputs: defaultPool(autoscaled(1, 5, 40)) },
  scaledTo: 30,
};

/** A running default pool gets the edit in the way that keepDefaultPoolNodes says. */
const keepingNodes = (settings: object) =>
  ({
    after: { inputs: defaultPool({ ...settings, nodeCount: undefined }), refresh: true },
    does: "update",
    nodes: [30, 30],
    holds: settings,
  }) as const;

const DEFAULT_POOLS: Case[] = [
  {
    fix: ["leaveCountOut", "keepDefaultPoolNodes"],
    title: "a default pool with a count below its minimum",
    ...grownCluster,
    inputs: defaultPool(autoscaled(8, 5, 40)),
    onNew: { after: { inputs: defaultPool({ nodeCount: undefined }) }, does: "create", nodes: 8 },
    onRunning: keepingNodes({ minCount: 8 }),
  },
  {
    fix: ["lowerMinimum", "keepDefaultPoolNodes"],
    title: "a default pool with a count below its minimum",
    ...grownCluster,
    inputs: defaultPool(autoscaled(8, 5, 40)),
    onNew: { after: { inputs: defaultPool({ minCount: 4 }) }, does: "create", nodes: 5, remains: PINNED },
    onRunning: keepingNodes({ minCount: 4 }),
  },
  {
    fix: ["raiseMaximum", "keepDefaultPoolNodes"],
    title: "a default pool with swapped bounds",
    ...grownCluster,
    inputs: defaultPool(autoscaled(8, undefined, 6)),
    onNew: { after: { inputs: defaultPool({ maxCount: 50 }) }, does: "create", nodes: 8 },
    onRunning: keepingNodes({ maxCount: 50 }),
  },
  {
    fix: ["setIfNew", "keepDefaultPoolNodes"],
    title: "a default pool with a minimum above its ignored count",
    ...grownCluster,
    inputs: defaultPool(autoscaled(8, 5, 40)),
    ignoreChanges: ["defaultNodePool.nodeCount"],
    onNew: { after: { inputs: defaultPool({ nodeCount: 8 }) }, does: "create", nodes: 8 },
    onRunning: keepingNodes({ minCount: 8 }),
  },
  {
    fix: ["setBothBounds", "keepDefaultPoolNodes"],
    title: "an autoscaled default pool without bounds",
    ...grownCluster,
    inputs: defaultPool({ autoScalingEnabled: true }),
    onNew: { after: { inputs: defaultPool({ minCount: 2, maxCount: 50 }) }, does: "create", nodes: 2 },
    onRunning: keepingNodes({ minCount: 2, maxCount: 50 }),
  },
  {
    title: "a new bound without a refresh sends a default pool's old count, though the program gives none",
    ...grownCluster,
    inputs: defaultPool(autoscaled(1, undefined, 50)),
    onRunning: { does: "update", nodes: [30, 5] },
  },
  {
    fix: "setCount",
    title: "a default pool with no count",
    kind: aksCluster,
    deployed: { inputs: defaultPool({ nodeCount: 5 }) },
    after: { inputs: defaultPool({ nodeCount: 3 }) },
    onNew: { does: "create", nodes: 3 },
    onRunning: { does: "update", nodes: [5, 3] },
  },
  {
    title: "raising an autoscaled default pool's count with its minimum is refused",
    ...grownCluster,
    inputs: defaultPool(autoscaled(8, 8, 40)),
    onRunning: { does: "update", nodes: [30, 30], fails: /cannot change `node_count`/ },
  },
  {
    title: "a refreshed update fails on a default pool whose pinned count has moved",
    ...grownCluster,
    inputs: defaultPool(autoscaled(1, 5, 40)),
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 30], fails: /cannot change `node_count`/ },
  },
];

const spot = { priority: "Spot", evictionPolicy: "Delete" };

const grownPool = { kind: aksPool, deployed: { inputs: autoscaled(1, 5, 40) }, scaledTo: 30 };

const OWN_POOLS: Case[] = [
  {
    fix: "leaveCountOut",
    title: "an AKS pool with a count below its minimum",
    ...grownPool,
    inputs: autoscaled(8, 5, 40),
    after: { inputs: { nodeCount: undefined } },
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [30, 30], holds: { minCount: 8 } },
  },
  {
    fix: "lowerMinimum",
    title: "an AKS pool with a count below its minimum",
    ...grownPool,
    inputs: autoscaled(8, 5, 40),
    after: { inputs: { minCount: 4 } },
    onNew: { does: "create", nodes: 5, remains: PINNED },
    onRunning: { does: "update", nodes: [30, 30], remains: PINNED },
  },
  {
    fix: "raiseMaximum",
    title: "an AKS pool with swapped bounds",
    ...grownPool,
    inputs: autoscaled(8, undefined, 6),
    after: { inputs: { maxCount: 50 } },
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setIfNew",
    title: "an AKS pool with a minimum above its ignored count",
    ...grownPool,
    inputs: autoscaled(8, 5, 40),
    ignoreChanges: ["nodeCount"],
    onNew: { after: { inputs: { nodeCount: 8 } }, does: "create", nodes: 8 },
    // The warning is about the count in state, which a replacement would use.
    onRunning: { does: "update", nodes: [30, 30], remains: ["node-pool-size-plausible"] },
  },
  {
    fix: "setMaximum",
    title: "an autoscaled AKS pool with no maximum",
    kind: aksPool,
    inputs: { autoScalingEnabled: true },
    deployed: { inputs: { maxCount: 40 } },
    scaledTo: 30,
    after: { inputs: { maxCount: 50 } },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setNumber",
    title: "an autoscaled System pool with no minimum",
    kind: aksPool,
    inputs: { mode: "System", autoScalingEnabled: true, maxCount: 40 },
    deployed: { inputs: { mode: "User" } },
    scaledTo: 30,
    after: { inputs: { minCount: 1 } },
    onNew: { does: "create", nodes: 1 },
    onRunning: { does: "update", nodes: [30, 30], holds: { mode: "System" } },
  },
  {
    fix: "setCount",
    title: "an empty System pool",
    kind: aksPool,
    inputs: { mode: "System", nodeCount: 0 },
    deployed: { inputs: { nodeCount: 5 } },
    after: { inputs: { nodeCount: 1 } },
    onNew: { does: "create", nodes: 1 },
    onRunning: { does: "update", nodes: [5, 1] },
  },
  {
    fix: "useUserMode",
    title: "a Spot pool that is made System",
    kind: aksPool,
    inputs: { mode: "System", nodeCount: 5, ...spot },
    deployed: { inputs: { mode: "User" } },
    after: { inputs: { mode: "User" } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [5, 5] },
  },
  {
    fix: "useUserMode",
    title: "a System pool that is made Windows, which replaces it as the message warns",
    kind: aksPool,
    inputs: { mode: "System", nodeCount: 5, osType: "Windows" },
    deployed: { inputs: { osType: "Linux" } },
    after: { inputs: { mode: "User" } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "replace", nodes: [5, 5] },
  },
  {
    fix: "removeSpotSettings",
    title: "an eviction policy and a price on a regular pool",
    kind: aksPool,
    inputs: { nodeCount: 5, evictionPolicy: "Delete", spotMaxPrice: 0.5 },
    deployed: { inputs: { evictionPolicy: undefined, spotMaxPrice: undefined } },
    after: { inputs: { evictionPolicy: undefined, spotMaxPrice: undefined } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [5, 5] },
  },
  {
    fix: "removeSpotSettings",
    title: "a Spot pool that is made regular, which replaces it as the message warns",
    kind: aksPool,
    inputs: { nodeCount: 5, evictionPolicy: "Delete" },
    deployed: { inputs: spot },
    after: { inputs: { evictionPolicy: undefined } },
    onRunning: { does: "replace", nodes: [5, 5] },
  },
  {
    title: "a refreshed update resets a pinned count",
    kind: aksPool,
    inputs: autoscaled(1, 5, 40),
    scaledTo: 30,
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 5] },
  },
];

export const AKS_POOLS: Case[] = [
  ...sharedCases(aksCluster, "a default pool", defaultPool, "defaultNodePool."),
  ...DEFAULT_POOLS,
  ...sharedCases(aksPool, "an AKS pool", (settings) => settings, ""),
  ...OWN_POOLS,
];
