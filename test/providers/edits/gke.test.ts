import type { EditCase } from "../support/edit-case";
import { gkeCluster, gkePool } from "../support/kinds";
import { tryEdits } from "../support/try-edits";
import { GKE_EXAMPLES } from "./docs";
import { randomEdits } from "./random";

const autoscaling = { minNodeCount: 1, maxNodeCount: 40 };
const grown = { kind: gkePool, inputs: { initialNodeCount: 3, autoscaling }, scaledTo: 30 };
const ignoreChanges = ["initialNodeCount"];
const ZONES = ["us-central1-a", "us-central1-b", "us-central1-c"];
const resizeTo =
  (nodes: number) =>
  ({ gke }, name) =>
    gke.resize(name, nodes);

const POOLS: EditCase[] = [
  {
    title: "a new initialNodeCount",
    ...grown,
    edit: { inputs: { initialNodeCount: 5 } },
    plain: ["replacedOverCount: its 30 nodes, only because of initialNodeCount (3 to 5)"],
    leaves: 5,
    deletes: 1,
    remedies: [
      {
        fix: ["ignoreCount", "resizeInstead"],
        updates: { ignoreChanges, inCloud: resizeTo(35), refresh: true },
        leaves: 35,
      },
    ],
  },
  {
    title: "an initialNodeCount that is removed",
    ...grown,
    edit: { inputs: { initialNodeCount: undefined } },
    plain: [],
    leaves: 30,
  },
  {
    title: "a raised bound beside an initialNodeCount of 0 and a count",
    kind: gkePool,
    inputs: { initialNodeCount: 0, nodeCount: 2, autoscaling },
    edit: { inputs: { autoscaling: { maxNodeCount: 50 } } },
    plain: ["replacedOverCount: initialNodeCount (2 to 0)"],
    leaves: 2,
    deletes: 1,
    remedies: [{ fix: "ignoreCount", updates: { ignoreChanges }, leaves: 2 }],
  },
  {
    title: "a GKE pool that was resized by hand",
    ...grown,
    drift: resizeTo(7),
    plain: ["replacedOtherWay: with --refresh, it replaces the pool and its 7 nodes"],
    refreshed: ["replacedOverCount: initialNodeCount (7 to 3)"],
    leaves: 7,
    remedies: [{ fix: "ignoreCount", updates: { ignoreChanges, refresh: true }, leaves: 7 }],
  },
  {
    title: "an initialNodeCount that is edited to match such a pool",
    ...grown,
    drift: resizeTo(7),
    edit: { inputs: { initialNodeCount: 7 } },
    plain: ["replacedOverCount: initialNodeCount (3 to 7)"],
    refreshed: ["replacedOtherWay: without --refresh"],
    leaves: 7,
    deletes: 1,
  },
  {
    title: "a raised bound of a GKE pool that has grown",
    ...grown,
    edit: { inputs: { autoscaling: { maxNodeCount: 50 } } },
    plain: [],
    leaves: 30,
  },
  {
    title: "a new count of a regional GKE pool that was scaled by hand",
    kind: gkePool,
    inputs: { location: "us-central1", nodeCount: 2 },
    scaledTo: 5,
    edit: { inputs: { nodeCount: 3 } },
    plain: ["shrinks: from 15 nodes to 9"],
    leaves: 9,
    remedies: [{ fix: "matchRunningCount", updates: { inputs: { nodeCount: 5 } }, leaves: 15 }],
  },
  {
    title: "a raised bound of a GKE pool that has grown past its count, after `pulumi refresh`",
    kind: gkePool,
    inputs: { nodeCount: 2, autoscaling },
    scaledTo: 30,
    wasRefreshed: true,
    edit: { inputs: { autoscaling: { maxNodeCount: 50 } } },
    plain: ["shrinks: from 30 nodes to 2"],
    leaves: 2,
    remedies: [{ fix: "ignoreCount", updates: { ignoreChanges: ["nodeCount"] }, leaves: 30 }],
  },
  {
    title: "a GKE pool that leaves a zone",
    kind: gkePool,
    inputs: { location: "us-central1", nodeLocations: ZONES, nodeCount: 4 },
    edit: { inputs: { nodeLocations: ZONES.slice(1) } },
    plain: ["shrinks: from 12 nodes to 8"],
    leaves: 8,
    remedies: [{ fix: "keepZones", updates: { undo: true }, leaves: 12 }],
  },
  {
    title: "a GKE maximum below what the pool runs",
    ...grown,
    edit: { inputs: { autoscaling: { maxNodeCount: 20 } } },
    plain: ["mayShrink: may take the pool from 30 nodes to 20"],
    leaves: 30,
    remedies: [{ fix: "leaveRoom", updates: { inputs: { autoscaling: { maxNodeCount: 30 } } }, leaves: 30 }],
  },
  {
    title: "a GKE pool that is abandoned",
    kind: gkePool,
    inputs: { nodeCount: 5, deletionPolicy: "ABANDON" },
    edit: { remove: true },
    plain: [],
    leaves: 5,
  },
  {
    title: "Spot nodes, beside a new machine type",
    ...grown,
    edit: { inputs: { nodeConfig: { spot: true, machineType: "e2-small" } } },
    plain: ["replaced: its 30 nodes, because of nodeConfig.spot. Pulumi deletes the old pool first"],
    leaves: 3,
    deletes: 1,
  },
  {
    title: "a new machine type",
    ...grown,
    edit: { inputs: { nodeConfig: { machineType: "e2-small" } } },
    plain: ["recycled: nodeConfig.machineType recreates the pool's 30 nodes"],
  },
  {
    title: "a new Kubernetes label",
    ...grown,
    edit: { inputs: { nodeConfig: { labels: { team: "shop" } } } },
    plain: [],
  },
  {
    title: "GKE autoscaling that was switched off",
    ...grown,
    drift: ({ gke }, name) => gke.setAutoscaling(name, {}),
    plain: ["autoscalingDrifted: The cloud has autoscaling off"],
    remedies: [
      {
        fix: "refreshOnePool",
        updates: { ignoreChanges, refresh: true },
        leaves: 30,
        remains: ["autoscalingDrifted"],
      },
    ],
  },
  {
    title: "a GKE pool that is stranded at 0",
    ...grown,
    scaledTo: 0,
    plain: ["stranded: 0 nodes"],
  },
  {
    title: "a GKE pool that a resize has stranded at 0",
    ...grown,
    drift: resizeTo(0),
    ignoreChanges,
    edit: { inputs: { autoscaling: { maxNodeCount: 50 } } },
    plain: ["stranded: 0 nodes"],
  },
];

const [web, jobs] = [
  { name: "web", initialNodeCount: 2, autoscaling },
  { name: "jobs", initialNodeCount: 3, autoscaling },
];
const cluster = { kind: gkeCluster, inputs: { nodePools: [web, jobs] } };
const pools = (...nodePools: object[]) => ({ inputs: { nodePools } });
const separatePool = { kind: gkePool, inputs: (name: string) => ({ cluster: name, initialNodeCount: 4 }) };

const withPool = {
  kind: gkeCluster,
  inputs: { initialNodeCount: 1, removeDefaultNodePool: true, description: "a" },
  beside: { kind: gkePool, inputs: (name: string) => ({ cluster: name, nodeCount: 90 }) },
};
const guarded = { ...withPool, inputs: { ...withPool.inputs, deletionProtection: true } };

const CLUSTERS: EditCase[] = [
  {
    title: "a new description of a cluster with a separate pool",
    ...withPool,
    edit: { inputs: { description: "b" } },
    plain: ["replaced: the whole cluster and its 90 nodes, because of description"],
    leaves: 0,
    // The new cluster's default pool goes too.
    deletes: 2,
  },
  {
    title: "a cluster that is removed with its pool",
    ...withPool,
    edit: { remove: true },
    plain: ["deleted: the whole cluster and its 90 nodes"],
    leaves: 0,
    deletes: 2,
  },
  {
    title: "the same with deletionProtection, which keeps only the cluster",
    ...guarded,
    edit: { remove: true },
    plain: ["deleted: the pool and its 90 nodes", "deletionProtected: deletionProtection forbids"],
    ends: 90,
    remedies: [
      { fix: "undoEdit", updates: { undo: true }, leaves: 90 },
      {
        fix: "liftProtectionFirst",
        updates: [
          { undo: true, inputs: { deletionProtection: false } },
          { remove: true, accept: true },
        ],
        leaves: 0,
        deletes: 2,
        remains: ["deleted"],
      },
    ],
  },
  { title: "such a cluster that is left alone", ...guarded, plain: [], leaves: 90 },
  {
    title: "a default pool that is removed from a cluster that runs",
    kind: gkeCluster,
    inputs: { initialNodeCount: 3 },
    edit: { inputs: { removeDefaultNodePool: true } },
    plain: ["dropped: its 3 nodes, because of removeDefaultNodePool"],
    leaves: 0,
    deletes: 1,
    remedies: [{ fix: "undoEdit", updates: { undo: true }, leaves: 3 }],
  },
  {
    title: "two inline pools that change places",
    ...cluster,
    edit: pools(jobs, web),
    plain: ["clusterReplaced: the whole cluster and its 5 nodes"],
    leaves: 5,
    deletes: 1,
  },
  {
    title: "an inline pool that is added",
    ...cluster,
    edit: pools(web, jobs, { name: "more", initialNodeCount: 4 }),
    plain: ["clusterReplaced: an edit of its pools: nodePools[2]."],
    remedies: [
      {
        fix: ["undoAndAddPool", "ignoreInlinePools"],
        updates: [{ undo: true, ignoreChanges: ["nodePools"], add: separatePool }, { refresh: true }],
        leaves: 9,
      },
    ],
  },
  {
    title: "an inline pool's new initialNodeCount",
    ...cluster,
    edit: pools(web, { ...jobs, initialNodeCount: 4 }),
    plain: [
      "replacedOverCount: the whole cluster and its 5 nodes, only because of nodePools[1].initialNodeCount",
    ],
    remedies: [
      { fix: "ignoreCount", updates: { ignoreChanges: ["nodePools[1].initialNodeCount"] }, leaves: 5 },
    ],
  },
  {
    title: "an inline pool's raised bound",
    ...cluster,
    edit: pools(web, { ...jobs, autoscaling: { ...autoscaling, maxNodeCount: 50 } }),
    plain: [],
    leaves: 5,
  },
  {
    title: "an inline pool's raised bound, after another was resized by hand",
    ...cluster,
    drift: ({ gke }, name) => gke.resize(`${name}/web`, 7),
    edit: pools(web, { ...jobs, autoscaling: { ...autoscaling, maxNodeCount: 50 } }),
    plain: ["replacedOtherWay: the whole cluster and its 10 nodes"],
    refreshed: ["replacedOverCount: nodePools[0].initialNodeCount (7 to 2)"],
    leaves: 10,
  },
];

tryEdits("edits of running GKE pools", [...POOLS, ...CLUSTERS, ...GKE_EXAMPLES], randomEdits("gke"));
