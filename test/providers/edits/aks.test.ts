import type { EditCase } from "../support/edit-case";
import { aksCluster, aksPool } from "../support/kinds";
import { tryEdits } from "../support/try-edits";
import { randomEdits } from "./random";

const autoscaled = { autoScalingEnabled: true, minCount: 2, maxCount: 40 };
const grown = { kind: aksPool, inputs: autoscaled, scaledTo: 30 };
const vmSize = "Standard_D4s_v5";

const POOLS: EditCase[] = [
  {
    title: "a new vmSize without a temporary name",
    ...grown,
    edit: { inputs: { vmSize } },
    plain: ["noTemporaryName: changes vmSize"],
    leaves: /`temporary_name_for_rotation` must be specified/,
    remedies: [
      {
        fix: "setTemporaryName",
        updates: { inputs: { temporaryNameForRotation: "spare" } },
        leaves: 30,
        deletes: 1,
        remains: ["recycled: vmSize recreates the pool's 30 nodes"],
      },
    ],
  },
  {
    title: "a raised bound of an AKS pool that has grown past its count, after `pulumi refresh`",
    ...grown,
    inputs: { ...autoscaled, nodeCount: 2 },
    wasRefreshed: true,
    edit: { inputs: { maxCount: 50 } },
    plain: ["shrinks: from 30 nodes to 2"],
    leaves: 2,
    remedies: [{ fix: "ignoreCount", updates: { ignoreChanges: ["nodeCount"] }, leaves: 30 }],
  },
  {
    title: "the same zones in another order",
    ...grown,
    inputs: { ...autoscaled, zones: ["1", "2"] },
    edit: { inputs: { zones: ["2", "1"], maxCount: 50 } },
    plain: [],
    leaves: 30,
  },
  {
    title: "an autoscaled AKS pool that loses its bounds",
    ...grown,
    edit: { inputs: { minCount: undefined, maxCount: undefined } },
    plain: ["noMaximum"],
    leaves: /`max_count` must be configured/,
    remedies: [{ fix: "setMaximum", updates: { inputs: { maxCount: 30 } }, leaves: 30 }],
  },
  {
    title: "AKS autoscaling that was switched off",
    ...grown,
    drift: ({ aks }, name) =>
      aks.scale(name, 30, { enableAutoScaling: false, minCount: undefined, maxCount: undefined }),
    plain: ["autoscalingDrifted: The cloud has autoscaling off"],
  },
  {
    title: "an AKS pool below its minimum",
    ...grown,
    scaledTo: 0,
    plain: ["runsBelow: The cloud has 0 nodes"],
    remedies: [
      { fix: "scaleToMinimum", updates: { inCloud: ({ aks }, name) => aks.scale(name, 2) }, leaves: 2 },
    ],
  },
];

const defaultPool = (defaultNodePool: object) => ({ inputs: { defaultNodePool } });
const cluster = { kind: aksCluster, ...defaultPool(autoscaled), scaledTo: 30 };
const pinned = { ...cluster, ...defaultPool({ ...autoscaled, nodeCount: 2 }) };
const ignoreChanges = ["defaultNodePool.nodeCount"];

const CLUSTERS: EditCase[] = [
  {
    title: "a new label on a default pool that has grown",
    ...cluster,
    edit: defaultPool({ nodeLabels: { team: "shop" } }),
    plain: ["shrinksFromStaleState: from 30 nodes to 2"],
    refreshed: ["shrinksOtherWay"],
    leaves: 2,
    remedies: [{ fix: "refreshFirst", updates: { refreshFirst: true }, leaves: 30 }],
  },
  {
    title: "a new tag on such a cluster",
    ...cluster,
    edit: { inputs: { tags: { a: "b" } } },
    plain: [],
    leaves: 30,
  },
  {
    title: "a new tag on a cluster whose default pool has grown past its count, applied with --refresh",
    ...pinned,
    edit: { inputs: { tags: { a: "b" } }, refresh: true },
    plain: ["failsOtherWay: with --refresh"],
    refreshed: ["countBesideAutoscaler: from 30 to 2"],
    leaves: /cannot change `node_count`/,
    remedies: [
      {
        fix: ["ignoreCount", "ignoreCountAndUp"],
        updates: { ignoreChanges, refresh: true },
        leaves: 30,
      },
    ],
  },
  {
    title: "a new name for the default pool",
    ...cluster,
    edit: defaultPool({ name: "main" }),
    plain: [
      "clusterReplaced: the whole cluster and its 30 nodes, because of an edit of its pools: defaultNodePool.name.",
    ],
    leaves: 2,
    deletes: 1,
  },
  {
    title: "a new DNS prefix",
    ...cluster,
    edit: { inputs: { dnsPrefix: "other" } },
    plain: ["replaced: the whole cluster and its 30 nodes, because of dnsPrefix"],
  },
];

tryEdits("edits of running AKS pools", [...POOLS, ...CLUSTERS], randomEdits("aks"));
