import type { EditCase } from "../support/edit-case";
import { autoScalingGroup, eksGroup } from "../support/kinds";
import { tryEdits } from "../support/try-edits";
import { AWS_EXAMPLES } from "./docs";
import { randomEdits } from "./random";

const sizes = (scalingConfig: object) => ({ inputs: { scalingConfig } });
const group = { kind: eksGroup, ...sizes({ minSize: 1, desiredSize: 2, maxSize: 40 }) };
const ignoreChanges = ["scalingConfig.desiredSize"];
const grown = { ...group, scaledTo: 30 };
const leftToAutoscaler = { ...grown, ignoreChanges };
const raised = sizes({ maxSize: 50 });
const ofSize = (desiredSize: number) => ({
  kind: eksGroup,
  ...sizes({ minSize: 0, desiredSize, maxSize: 40 }),
});
const importedAs = (name: string) => `host:${name}`;
const LARGER = { instanceTypes: ["m5.large"] };
/** With another name, the old group can stay until the new one runs. */
const newOneFirst = {
  inputs: LARGER,
  cloudName: ["nodeGroupName", "new"],
  options: { deleteBeforeReplace: false },
} as const;
const addLarger = (desiredSize: number) => ({
  undo: true,
  add: { kind: eksGroup, inputs: () => ({ ...LARGER, ...ofSize(desiredSize).inputs }) },
});
const ACCEPTED_REMOVAL = { remove: true, accept: true };

const EKS: EditCase[] = [
  {
    title: "a raised maximum of an EKS group that has grown",
    isStopped: true,
    ...grown,
    edit: raised,
    plain: ["shrinks: from 30 nodes to 2"],
    leaves: 2,
    remedies: [
      {
        fix: "ignoreCountAndUp",
        updates: { ignoreChanges, throughCommand: true },
        leaves: 30,
      },
      { fix: "acceptEdit", updates: { accept: true, throughCommand: true }, leaves: 2, remains: ["shrinks"] },
    ],
  },
  { title: "a raised maximum of an EKS group that has not", ...group, edit: raised, plain: [], leaves: 2 },
  {
    title: "a size lowered from 4 to 3, with 6 nodes",
    kind: eksGroup,
    ...sizes({ minSize: 1, desiredSize: 4, maxSize: 9 }),
    scaledTo: 6,
    edit: sizes({ desiredSize: 3 }),
    plain: ["shrinks: from 6 nodes to 3. The edit asks for only 1 fewer."],
    leaves: 3,
  },
  {
    title: "a size lowered from 4 to 3, with 4 nodes",
    kind: eksGroup,
    ...sizes({ minSize: 1, desiredSize: 4, maxSize: 9 }),
    edit: sizes({ desiredSize: 3 }),
    plain: [],
    leaves: 3,
  },
  {
    title: "a size lowered from 6 to 3",
    ...ofSize(6),
    edit: sizes({ desiredSize: 3 }),
    plain: ["shrinks: from 6 nodes to 3"],
    leaves: 3,
  },
  {
    title: "a raised maximum of an EKS group that has grown, after `pulumi refresh`",
    ...grown,
    wasRefreshed: true,
    edit: raised,
    plain: ["shrinks: from 30 nodes to 2. If you did not lower that count"],
    leaves: 2,
    remedies: [{ fix: "ignoreCountAndUp", updates: { ignoreChanges, throughCommand: true }, leaves: 30 }],
  },
  {
    title: "the same beside an ignored size",
    ...leftToAutoscaler,
    wasRefreshed: true,
    edit: raised,
    plain: [],
    leaves: 30,
  },
  {
    title: "an import of a group that is larger than the program says",
    ...grown,
    importedAs,
    plain: ["shrinks: from 30 nodes to 2"],
    leaves: 2,
    remedies: [{ fix: "ignoreCountAndUp", updates: { ignoreChanges, throughCommand: true }, leaves: 30 }],
  },
  { title: "an import of a group as it is", ...group, importedAs, plain: [], leaves: 2 },
  {
    title: "a raised maximum beside an ignored size",
    ...leftToAutoscaler,
    edit: raised,
    plain: ["shrinksFromStaleState: from 30 nodes to 2"],
    refreshed: ["shrinksOtherWay: without --refresh"],
    leaves: 2,
    remedies: [
      { fix: "upRefreshes", updates: { throughCommand: true }, leaves: 30 },
      { fix: "refreshFirst", updates: { refreshFirst: true }, leaves: 30 },
      {
        fix: "applyWithRefresh",
        updates: { refresh: true },
        leaves: 30,
        remains: ["shrinksOtherWay"],
      },
    ],
  },
  { title: "an EKS group that only the autoscaler has touched", ...leftToAutoscaler, plain: [], leaves: 30 },
  {
    title: "a new label beside an ignored size",
    ...leftToAutoscaler,
    edit: { inputs: { labels: { team: "shop" } } },
    plain: [],
    leaves: 30,
  },
  {
    title: "a new label beside a pinned size, applied with --refresh",
    ...grown,
    edit: { inputs: { labels: { team: "shop" } }, refresh: true },
    plain: ["shrinksOtherWay: with --refresh, it sends scalingConfig.desiredSize 2"],
    refreshed: ["shrinks: from 30 nodes to 2"],
    leaves: 2,
    remedies: [{ fix: "applyWithoutRefresh", updates: {}, leaves: 30, remains: ["shrinksOtherWay"] }],
  },
  {
    title: "a minimum above the ignored size in state",
    ...leftToAutoscaler,
    edit: sizes({ minSize: 8 }),
    plain: ["staleCountRefused: the group runs 30 nodes"],
    refreshed: ["failsOtherWay: without --refresh"],
    leaves: /the desired size 2 is below the minimum 8/,
    remedies: [{ fix: "upRefreshes", updates: { throughCommand: true }, leaves: 30 }],
  },
  {
    title: "a maximum below the size that an EKS group runs",
    ...leftToAutoscaler,
    edit: sizes({ maxSize: 20 }),
    plain: ["shrinksFromStaleState: from 30 nodes to 2"],
    // The pack blocks that one, since EKS refuses it.
    refreshed: [],
    leaves: 2,
    remedies: [
      {
        fix: "scaleIntoBounds",
        updates: { inCloud: ({ eks }, name) => eks.scale(name, 20), refreshFirst: true },
        leaves: 20,
      },
    ],
  },
  {
    title: "new instance types",
    ...leftToAutoscaler,
    edit: { inputs: { instanceTypes: ["m5.large"] } },
    plain: ["replaced: its 30 nodes, because of instanceTypes. Pulumi deletes the old pool first"],
    leaves: 2,
    deletes: 1,
    remedies: [
      {
        fix: "addSecondFirst",
        updates: [addLarger(30), ACCEPTED_REMOVAL],
        leaves: 30,
        deletes: 1,
        remains: ["deleted"],
      },
      { fix: "acceptEdit", updates: { accept: true }, leaves: 2, deletes: 1, remains: ["replaced"] },
    ],
  },
  {
    title: "new instance types for an empty group",
    ...ofSize(0),
    edit: { inputs: LARGER },
    plain: [],
    leaves: 0,
    deletes: 1,
  },
  {
    title: "a replacement that comes first, and starts smaller",
    ...leftToAutoscaler,
    edit: newOneFirst,
    plain: ["replaced: The new pool starts with 2 nodes"],
    ends: 28,
    leaves: 2,
    deletes: 1,
    remedies: [
      {
        fix: "startAsLarge",
        updates: sizes({ desiredSize: 30 }),
        leaves: 30,
        deletes: 1,
        remains: ["replaced: The new pool comes first."],
      },
    ],
  },
  {
    title: "a replacement that comes first, and is as large",
    ...ofSize(6),
    edit: newOneFirst,
    plain: ["replaced: The new pool comes first."],
    ends: 0,
    leaves: 6,
    deletes: 1,
    remedies: [
      {
        fix: "addSecondFirst",
        updates: [addLarger(6), ACCEPTED_REMOVAL],
        leaves: 6,
        deletes: 1,
        remains: ["deleted"],
      },
    ],
  },
  {
    title: "new instance types for a group with protect",
    ...ofSize(6),
    options: { protect: true },
    edit: { inputs: LARGER },
    plain: ["protected: it replaces the pool"],
    ends: 0,
    remedies: [
      { fix: "undoEdit", updates: { undo: true }, leaves: 6 },
      {
        fix: "acceptProtected",
        updates: { accept: true, throughCommand: true },
        leaves: 6,
        deletes: 1,
        remains: ["protected", "replaced"],
      },
    ],
  },
  {
    title: "a raised maximum of such a group",
    ...ofSize(6),
    options: { protect: true },
    edit: raised,
    plain: [],
    leaves: 6,
  },
  {
    title: "a new Kubernetes version of an EKS group",
    ...leftToAutoscaler,
    edit: { inputs: { version: "1.33" } },
    plain: ["recycled: a change of version recreates the pool's 30 nodes"],
    ends: 0,
    remedies: [
      {
        fix: "addSecondFirst",
        updates: [addLarger(30), ACCEPTED_REMOVAL],
        leaves: 30,
        deletes: 1,
        remains: ["deleted"],
      },
    ],
  },
  {
    title: "an EKS group that is taken out of the program",
    ...grown,
    edit: { remove: true },
    plain: ["deleted: its 30 nodes"],
    leaves: 0,
    deletes: 1,
    remedies: [{ fix: "acceptEdit", updates: { accept: true }, leaves: 0, deletes: 1, remains: ["deleted"] }],
  },
  { title: "an empty one", ...ofSize(0), edit: { remove: true }, plain: [], leaves: 0, deletes: 1 },
  {
    title: "one that is retained",
    ...grown,
    options: { retainOnDelete: true },
    edit: { remove: true },
    plain: [],
    leaves: 30,
  },
  {
    title: "an EKS group that is renamed in the program and in the cloud",
    kind: eksGroup,
    // No other group in the stack has these settings.
    inputs: { ...ofSize(6).inputs, labels: { team: "renamed" } },
    edit: { rename: "without an alias", cloudName: ["nodeGroupName", "new"] },
    plain: ["renamed: Keep nodeGroupName as"],
    ends: 6,
    remedies: [
      {
        fix: ["addAlias", "keepName"],
        updates: { rename: "with an alias", cloudName: ["nodeGroupName", "old"] },
        leaves: 6,
      },
    ],
  },
  {
    title: "an EKS group that is renamed without an alias",
    ...leftToAutoscaler,
    // Or the group that is taken out of the program would look like this one.
    inputs: { ...leftToAutoscaler.inputs, labels: { team: "unaliased" } },
    edit: { rename: "without an alias" },
    plain: ["renamed: its 30 nodes"],
    remedies: [{ fix: "addAlias", updates: { rename: "with an alias" }, leaves: 30 }],
  },
  {
    title: "a raised maximum of an EKS group that is renamed with an alias",
    ...leftToAutoscaler,
    edit: { rename: "with an alias", ...raised },
    plain: ["shrinksFromStaleState: from 30 nodes to 2"],
    refreshed: ["shrinksOtherWay"],
  },
  {
    title: "a pool that is added",
    ...group,
    edit: { add: { kind: eksGroup, inputs: () => group.inputs } },
    plain: [],
    leaves: 4,
  },
  {
    title: "an EKS maximum that was raised in the console",
    ...group,
    drift: ({ eks }, name) => eks.scale(name, 2, { maxSize: 90 }),
    plain: ["autoscalingDrifted: The cloud has scalingConfig.maxSize 90"],
    remedies: [{ fix: "matchTheCloud", updates: sizes({ maxSize: 90 }), leaves: 2 }],
  },
];

const scaled = {
  kind: autoScalingGroup,
  inputs: { minSize: 1, desiredCapacity: 2, maxSize: 40 },
  scaledTo: 30,
};

const AUTO_SCALING: EditCase[] = [
  {
    title: "a raised maximum of an Auto Scaling group, which is sent alone",
    ...scaled,
    edit: { inputs: { maxSize: 50 } },
    plain: ["shrinksOtherWay: from 30 nodes to 2"],
    refreshed: ["shrinks: from 30 nodes to 2"],
    leaves: 30,
    remedies: [
      {
        fix: "ignoreCount",
        updates: { ignoreChanges: ["desiredCapacity"], refresh: true },
        leaves: 30,
      },
    ],
  },
  {
    title: "a lowered maximum of an Auto Scaling group",
    ...scaled,
    ignoreChanges: ["desiredCapacity"],
    edit: { inputs: { maxSize: 20 } },
    plain: ["shrinks: lowers maxSize to 20, which takes the pool from 30 nodes to 20"],
    leaves: 20,
    remedies: [{ fix: "leaveRoom", updates: { inputs: { maxSize: 30 } }, leaves: 30 }],
  },
  {
    title: "one that is two below its size",
    ...scaled,
    ignoreChanges: ["desiredCapacity"],
    edit: { inputs: { maxSize: 28 } },
    plain: [],
    leaves: 28,
  },
];

tryEdits("edits of running AWS groups", [...EKS, ...AUTO_SCALING, ...AWS_EXAMPLES], randomEdits("aws"));
