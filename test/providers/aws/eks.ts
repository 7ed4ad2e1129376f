import type { Case } from "../support/case";
import { eksGroup as kind } from "../support/kinds";

const sizes = (minSize, desiredSize, maxSize) => ({ scalingConfig: { minSize, desiredSize, maxSize } });
const ignoreChanges = ["scalingConfig.desiredSize"];

/** A group that was deployed with 5 nodes, and runs 30. */
const grown = { kind, deployed: { inputs: sizes(1, 5, 40) }, scaledTo: 30 };

/** A new group just gets these sizes. One that is running also does what keepEksNodes says. */
const keepingNodes = (minSize, desiredSize, maxSize) => {
  const inputs = sizes(minSize, desiredSize, maxSize);
  const holds = sizes(minSize, 30, maxSize);
  return {
    onNew: { after: { inputs }, does: "create", nodes: desiredSize, holds: inputs },
    onRunning: { after: { inputs, ignoreChanges, refresh: true }, does: "update", nodes: [30, 30], holds },
  } as const;
};

export const EKS_GROUPS: Case[] = [
  {
    fix: ["setMaximum", "setNumber", "keepNodes"],
    title: "bounds outside the organisation's limits",
    ...grown,
    limits: { minNodes: 2, maxNodes: 35 },
    inputs: sizes(1, 5, 40),
    ...keepingNodes(2, 5, 35),
  },
  {
    fix: ["raiseMaximum", "keepNodes"],
    title: "a size above the maximum",
    ...grown,
    inputs: sizes(1, 45, 40),
    ...keepingNodes(1, 45, 50),
  },
  {
    fix: ["lowerMinimum", "keepNodes"],
    title: "a size below the minimum",
    ...grown,
    inputs: sizes(8, 5, 40),
    ...keepingNodes(4, 5, 40),
  },
  {
    fix: ["setNumber", "keepNodes"],
    title: "a size that is brought within the bounds",
    ...grown,
    inputs: sizes(8, 5, 40),
    ...keepingNodes(8, 8, 40),
  },
  ...(
    [
      ["a maximum below", sizes(1, 25, 20), 20],
      ["a minimum above", sizes(35, 5, 40), 35],
    ] as const
  ).map(([bound, inputs, count]): Case => {
    const mended = { scalingConfig: { ...inputs.scalingConfig, desiredSize: count } };
    const inCloud = ({ eks }, name) => eks.scale(name, count);
    return {
      fix: ["setNumber", "keepNodes", "scaleFirst"],
      title: `${bound} both the written size and the running one`,
      ...grown,
      inputs,
      onNew: { after: { inputs: mended }, does: "create", nodes: count },
      onRunning: {
        after: { inputs: mended, ignoreChanges, inCloud, refresh: true },
        does: "update",
        nodes: [30, count],
        holds: mended,
      },
    };
  }),
  {
    fix: ["lowerMinimum", "keepNodes"],
    title: "bounds that are swapped",
    ...grown,
    inputs: sizes(50, 5, 40),
    ...keepingNodes(2, 5, 40),
  },
  {
    fix: ["setMaximum", "keepNodes"],
    title: "a maximum of 0",
    ...grown,
    inputs: sizes(0, 0, 0),
    stopsPreview: true,
    ...keepingNodes(0, 0, 35),
  },
  {
    fix: ["setMaximum", "keepNodes"],
    title: "a maximum above the quota",
    ...grown,
    deployed: {},
    inputs: sizes(1, 5, 500),
    ...keepingNodes(1, 5, 450),
  },
  {
    fix: "exemptIf",
    title: "a maximum within a raised quota",
    kind,
    inputs: sizes(1, 5, 500),
    scaledTo: 30,
    after: { exempt: "node-pool-size-plausible" },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    fix: ["setAllEksSizes", "keepNodes"],
    title: "a minimum that is left out",
    ...grown,
    inputs: sizes(undefined, 5, 40),
    stopsPreview: true,
    ...keepingNodes(2, 5, 40),
  },
  {
    fix: ["refreshSize", "setIfNew"],
    title: "a minimum above an ignored size that the group has outgrown",
    ...grown,
    inputs: sizes(8, 5, 40),
    ignoreChanges,
    onNew: { after: { inputs: sizes(8, 8, 40) }, does: "create", nodes: 8 },
    // The second update shows that a plain one is no longer blocked.
    onRunning: {
      after: [{ refresh: true }, {}],
      does: ["update", "same"],
      nodes: [30, 30, 30],
      holds: sizes(8, 30, 40),
    },
  },
  {
    fix: ["scaleFirst", "setIfNew"],
    title: "a minimum above the size that the group runs",
    ...grown,
    inputs: sizes(35, 5, 40),
    ignoreChanges,
    onNew: { after: { inputs: sizes(35, 35, 40) }, does: "create", nodes: 35 },
    onRunning: {
      after: { inCloud: ({ eks }, name) => eks.scale(name, 35), refresh: true },
      does: "update",
      nodes: [30, 35],
      holds: sizes(35, 35, 40),
    },
  },
  {
    fix: "renameIgnoredPath",
    title: "Terraform's name for an EKS group's size",
    kind,
    inputs: sizes(1, 5, 40),
    ignoreChanges: ["desired_size"],
    scaledTo: 30,
    after: { ignoreChanges, refresh: true },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    fix: "setNumber",
    title: "more unavailable nodes than the maximum",
    kind,
    inputs: { ...sizes(1, 5, 40), updateConfig: { maxUnavailable: 50 } },
    deployed: { inputs: { updateConfig: { maxUnavailable: 1 } } },
    scaledTo: 30,
    after: { inputs: { updateConfig: { maxUnavailable: 40 } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30], holds: { updateConfig: { maxUnavailable: 40 } } },
  },
  {
    fix: "setNumber",
    title: "no unavailable nodes",
    kind,
    inputs: { ...sizes(1, 5, 40), updateConfig: { maxUnavailable: 0 } },
    stopsPreview: true,
    deployed: { inputs: { updateConfig: { maxUnavailable: 2 } } },
    scaledTo: 30,
    after: { inputs: { updateConfig: { maxUnavailable: 1 } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "keepOneUnavailable",
    title: "a count and a share of unavailable nodes",
    kind,
    inputs: { ...sizes(1, 5, 40), updateConfig: { maxUnavailable: 2, maxUnavailablePercentage: 10 } },
    stopsPreview: true,
    deployed: { inputs: { updateConfig: { maxUnavailablePercentage: undefined } } },
    scaledTo: 30,
    after: { inputs: { updateConfig: { maxUnavailable: undefined } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30], holds: { updateConfig: { maxUnavailablePercentage: 10 } } },
  },

  {
    title: "raising the maximum without a refresh shrinks a group, even if its size is ignored",
    ...grown,
    inputs: sizes(1, 5, 50),
    ignoreChanges,
    onRunning: { does: "update", nodes: [30, 5] },
  },
  {
    title: "lifting ignoreChanges for one update shrinks a group",
    ...grown,
    inputs: sizes(8, 5, 40),
    ignoreChanges,
    after: { inputs: sizes(8, 8, 40), ignoreChanges: [] },
    onRunning: { does: "update", nodes: [30, 8] },
  },
  {
    title: "editing an ignored size does nothing",
    ...grown,
    inputs: sizes(8, 8, 40),
    ignoreChanges,
    onRunning: { does: "update", nodes: [30, 30], fails: /the desired size 5 is below the minimum 8/ },
  },
  {
    title: "a refreshed update resets a size that is ignored under Terraform's name",
    ...grown,
    inputs: sizes(1, 5, 40),
    ignoreChanges: ["desired_size"],
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 5] },
  },
];
