import type { Case } from "../support/case";
import { eksGroup, type Kind } from "../support/kinds";

const ROLE = "arn:aws:iam::123456789012:role/nodes";

/** The real ManagedNodeGroup. `release` picks the version, and `childIgnores` is added by a transformation. */
const managedNodeGroup: Kind = {
  ...eksGroup,
  type: "eks:index:ManagedNodeGroup",
  inputs: (name) => ({
    release: "0.40.0",
    nodeGroupName: name,
    nodeRoleArn: ROLE,
    cluster: { cluster: { name: "host" }, subnetIds: ["subnet-1"], instanceRoles: [{ arn: ROLE }] },
  }),
  make: `(name, { release, childIgnores: ignoreChanges, ...args }, options) => {
    const eks = require("module").createRequire(require.resolve("@pulumi/eks"))("eks-" + release);
    const ignore = ({ type, props, opts }) => type.startsWith("aws:") ? { props, opts: { ...opts, ignoreChanges } } : undefined;
    new eks.ManagedNodeGroup(name, args, { ...options, transformations: ignoreChanges ? [ignore] : [] });
  }`,
};

const sizes = (minSize, desiredSize, maxSize) => ({ scalingConfig: { minSize, desiredSize, maxSize } });
const DESIRED = ["scalingConfig.desiredSize"];

const lostZeros = { kind: managedNodeGroup, inputs: { release: "0.36.0", ...sizes(0, 0, 40) }, scaledTo: 30 };
const inertIgnore = { inputs: sizes(1, 5, 40), ignoreChanges: DESIRED, scaledTo: 30 };

const defaultSize = { kind: managedNodeGroup, inputs: sizes(0, undefined, 40), scaledTo: 30 };

export const EKS_COMPONENTS: Case[] = [
  {
    fix: "writeEksDefault",
    title: "a minimum of 0 without a size",
    ...defaultSize,
    after: { inputs: sizes(0, 2, 40) },
    onNew: { does: "create", nodes: 2 },
    // Only the component's own arguments change.
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setCount",
    title: "a minimum of 0 without a size",
    ...defaultSize,
    after: { inputs: sizes(0, 0, 40) },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [30, 0] },
  },
  {
    fix: "upgradeEks",
    title: "a minimum and a size of 0",
    ...lostZeros,
    after: { inputs: { release: "0.40.0" } },
    onNew: { does: "create", nodes: 0, holds: sizes(0, 0, 40) },
    onRunning: { does: "update", nodes: [30, 0], holds: sizes(0, 0, 40) },
  },
  {
    fix: "replaceZerosFirst",
    title: "a minimum and a size of 0",
    ...lostZeros,
    after: [{ inputs: sizes(1, 30, 40) }, { inputs: { release: "0.40.0" } }],
    onNew: { does: ["create", "same"], nodes: [30, 30] },
    onRunning: { does: ["update", "same"], nodes: [30, 30, 30] },
  },
  {
    fix: "replaceZerosFirst",
    title: "a minimum of 0 on a group that has grown",
    ...lostZeros,
    inputs: { release: "0.36.0", ...sizes(0, 5, 40) },
    after: { inputs: { release: "0.40.0", ...sizes(1, 5, 40) } },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: ["raiseMaximum", "keepNodes"],
    title: "a managed group's size above its maximum",
    kind: managedNodeGroup,
    inputs: sizes(1, 45, 40),
    deployed: { inputs: sizes(1, 5, 40) },
    scaledTo: 30,
    onNew: { after: { inputs: sizes(1, 45, 50) }, does: "create", nodes: 45 },
    onRunning: {
      after: { inputs: { ...sizes(1, 45, 50), childIgnores: DESIRED }, refresh: true },
      does: "update",
      nodes: [30, 30],
    },
  },
  {
    fix: "ignoreOnChild",
    title: "ignoreChanges on a managed group's component",
    kind: managedNodeGroup,
    ...inertIgnore,
    after: { inputs: { childIgnores: DESIRED }, ignoreChanges: [], refresh: true },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    title: "ignoreChanges on the component does not keep a refreshed update from shrinking the group",
    kind: managedNodeGroup,
    ...inertIgnore,
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 5] },
  },
];
