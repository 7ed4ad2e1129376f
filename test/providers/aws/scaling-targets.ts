import type { Case } from "../support/case";
import { batchEnvironment, scalingTarget, scalingTargetAction } from "../support/kinds";

const vcpus = (minVcpus, desiredVcpus, maxVcpus, type = "EC2") => ({
  computeResources: { type, minVcpus, desiredVcpus, maxVcpus },
});
const bounds = (minCapacity, maxCapacity) => ({ minCapacity, maxCapacity });

const PINNED = ["node-pool-autoscaler-in-charge"];
const busyBatch = { kind: batchEnvironment, deployed: { inputs: vcpus(2, 4, 40) }, scaledTo: 30 };
const busyService = { kind: scalingTarget, deployed: { inputs: bounds(1, 40) }, scaledTo: 30 };

export const SCALING_TARGETS: Case[] = [
  {
    fix: "setMaximum",
    title: "a Batch maximum of 0",
    ...busyBatch,
    inputs: vcpus(0, undefined, 0),
    after: { inputs: vcpus(0, undefined, 16) },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [30, 16] },
  },
  {
    fix: "leaveCountOut",
    title: "desired vCPUs below the minimum",
    ...busyBatch,
    inputs: vcpus(8, 4, 40),
    after: { inputs: vcpus(8, undefined, 40) },
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "lowerMinimum",
    title: "desired vCPUs below the minimum",
    ...busyBatch,
    inputs: vcpus(8, 4, 40),
    after: { inputs: vcpus(4, 4, 40) },
    onNew: { does: "create", nodes: 4, remains: PINNED },
    onRunning: { does: "update", nodes: [30, 30], remains: PINNED },
  },
  {
    fix: "raiseMaximum",
    title: "desired vCPUs above the maximum",
    ...busyBatch,
    inputs: vcpus(2, 48, 40),
    after: { inputs: vcpus(2, 48, 64) },
    onNew: { does: "create", nodes: 48, remains: PINNED },
    onRunning: { does: "update", nodes: [30, 48], remains: PINNED },
  },
  {
    fix: "removeFargateSizes",
    title: "a minimum and desired vCPUs on Fargate",
    kind: batchEnvironment,
    inputs: vcpus(2, 4, 64, "FARGATE"),
    deployed: { inputs: vcpus(undefined, undefined, 40, "FARGATE") },
    after: { inputs: vcpus(undefined, undefined, 64, "FARGATE") },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [0, 0], holds: { computeResources: { maxvCpus: 64 } } },
  },
  {
    fix: "raiseMaximum",
    title: "a scaling target's swapped bounds",
    ...busyService,
    inputs: bounds(45, 40),
    after: { inputs: bounds(45, 50) },
    onNew: { does: "create", nodes: 45 },
    onRunning: { does: "update", nodes: [30, 45] },
  },
  {
    fix: "lowerMinimum",
    title: "a scaling target's swapped bounds",
    ...busyService,
    inputs: bounds(45, 40),
    after: { inputs: bounds(10, 40) },
    onNew: { does: "create", nodes: 10 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setMaximum",
    title: "a scaling target's negative maximum",
    ...busyService,
    inputs: bounds(1, -1),
    after: { inputs: bounds(1, 20) },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 20] },
  },
  {
    fix: "raiseMaximum",
    title: "the swapped bounds of a scaling target's scheduled action",
    kind: scalingTargetAction,
    inputs: { scalableTargetAction: bounds(8, 6) },
    deployed: { inputs: { scalableTargetAction: bounds(1, 6) } },
    after: { inputs: { scalableTargetAction: bounds(8, 10) } },
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [5, 8] },
  },
];
