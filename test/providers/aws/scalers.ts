import { capacity, scaling } from "../../support/resources";
import { ENABLED, tagList, TEMPLATE } from "../../support/scaling";
import type { Case } from "../support/case";
import { autoScalingGroup, batchEnvironment, eksGroup } from "../support/kinds";

const INVITING = { [ENABLED]: "true" };
const ignoreChanges = ["scalingConfig.desiredSize"];
const taint = (value) => tagList({ [`${TEMPLATE}taint/gpu`]: value });

const taggedGroup = { kind: eksGroup, inputs: { ...scaling(1, 5, 40), tags: INVITING }, scaledTo: 30 };
const busyBatch = {
  kind: batchEnvironment,
  inputs: { computeResources: { minVcpus: 2, desiredVcpus: 4, maxVcpus: 40 } },
  scaledTo: 30,
};

export const SCALERS: Case[] = [
  {
    fix: ["ignoreCount", "refreshLaterEdits"],
    title: "a tagged managed group's size, and a later change of its bounds",
    ...taggedGroup,
    after: [{ ignoreChanges }, { inputs: { scalingConfig: { maxSize: 50 } }, refresh: true }],
    onNew: { does: ["create", "update"], nodes: [5, 5] },
    onRunning: { does: ["same", "update"], nodes: [30, 30, 30], holds: scaling(1, 30, 50) },
  },
  {
    title: "without a refresh, a change of the bounds sends an ignored size",
    ...taggedGroup,
    after: { ignoreChanges, inputs: { scalingConfig: { maxSize: 50 } } },
    onRunning: { does: "update", nodes: [30, 5] },
  },
  {
    fix: "leaveCountOut",
    title: "a tagged Auto Scaling group's size",
    kind: autoScalingGroup,
    inputs: { ...capacity(2, 5, 40), ...tagList(INVITING) },
    scaledTo: 30,
    after: { inputs: { desiredCapacity: undefined }, refresh: true },
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    title: "a refreshed update resets an Auto Scaling group's size",
    kind: autoScalingGroup,
    inputs: capacity(2, 5, 40),
    scaledTo: 30,
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 5] },
  },
  {
    fix: "leaveCountOut",
    title: "a managed Batch environment's size",
    ...busyBatch,
    after: { inputs: { computeResources: { desiredVcpus: undefined } }, refresh: true },
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    title: "a refreshed update sends a Batch size again",
    ...busyBatch,
    after: { refresh: true },
    onRunning: { does: "update", nodes: [30, 30], fails: /scaling a compute environment down/ },
  },
  {
    fix: "tagGroup",
    title: "a taint's tag in EKS's spelling",
    kind: autoScalingGroup,
    inputs: { ...capacity(2, undefined, 40), ...taint("true:NO_SCHEDULE") },
    scaledTo: 30,
    after: { inputs: taint("true:NoSchedule") },
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "update", nodes: [30, 30], holds: { Tags: { 0: { Value: "true:NoSchedule" } } } },
  },
  {
    fix: "markManagedGroup",
    title: "a label's tag on a managed group",
    kind: eksGroup,
    inputs: { ...scaling(0, 5, 40), tags: { [`${TEMPLATE}label/tier`]: "batch" } },
    scaledTo: 30,
    after: { inputs: { labels: { tier: "batch" } } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30], holds: { labels: { tier: "batch" } } },
  },
];
