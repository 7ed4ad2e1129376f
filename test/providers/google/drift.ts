import type { Case } from "../support/case";
import { gkePool } from "../support/kinds";

const autoscaling = { minNodeCount: 2, maxNodeCount: 9 };
const inputs = { initialNodeCount: 2, autoscaling };
const ignoreChanges = ["initialNodeCount"];
const resizeTo =
  (nodes: number) =>
  ({ gke }, name) =>
    gke.resize(name, nodes);
const autoscale =
  (settings) =>
  ({ gke }, name) =>
    gke.setAutoscaling(name, settings);

export const DRIFT: Case[] = [
  {
    fix: ["ignoreCountsFirst", "resizeInCloud"],
    title: "a pool that is stranded at 0, through a refreshed update",
    kind: gkePool,
    inputs: { initialNodeCount: 3, autoscaling },
    scaledTo: 0,
    foundOnRefresh: true,
    after: { ignoreChanges, inCloud: resizeTo(2), refresh: true },
    onRunning: { does: "same", nodes: [0, 2] },
  },
  {
    fix: ["ignoreCountsFirst", "resizeInCloud"],
    title: "a pool that starts below its minimum",
    kind: gkePool,
    inputs: { initialNodeCount: 1, autoscaling },
    after: [{ ignoreChanges }, { inCloud: resizeTo(2), refresh: true }],
    onNew: { does: ["create", "same"], nodes: [1, 2] },
  },
  {
    fix: "ignoreCount",
    title: "an initial count that a resize rewrote",
    kind: gkePool,
    inputs,
    drift: resizeTo(4),
    live: true,
    after: { ignoreChanges, refresh: true },
    onRunning: { does: "same", nodes: [4, 4] },
  },
  {
    fix: "ignoreCount",
    title: "an initial count of 0 that a resize rewrote",
    kind: gkePool,
    inputs: { initialNodeCount: 0, autoscaling: { maxNodeCount: 9 } },
    drift: resizeTo(4),
    live: true,
    after: { ignoreChanges, refresh: true },
    onRunning: { does: "same", nodes: [4, 4] },
  },
  {
    title: "replaces a pool over such a 0 otherwise",
    kind: gkePool,
    inputs: { initialNodeCount: 0, autoscaling: { maxNodeCount: 9 } },
    drift: resizeTo(4),
    after: { refresh: true },
    onRunning: { does: "replace", nodes: [4, 0] },
  },
  {
    title: "takes an initial count of 0 beside a count, but replaces the pool on the next update",
    kind: gkePool,
    inputs: { initialNodeCount: 0, nodeCount: 3 },
    onRunning: { does: "replace", nodes: [3, 3] },
  },
  {
    fix: ["ignoreCountsFirst", "refreshOnePool"],
    title: "autoscaling that was switched off on a pool with a count, which has grown",
    kind: gkePool,
    inputs: { nodeCount: 2, autoscaling },
    scaledTo: 7,
    drift: autoscale({}),
    live: true,
    after: { ignoreChanges: ["nodeCount"], refresh: true },
    onRunning: { does: "update", nodes: [7, 7], holds: { autoscaling: { enabled: true } } },
  },
  {
    title: "sets that pool back to its count otherwise",
    kind: gkePool,
    inputs: { nodeCount: 2, autoscaling },
    scaledTo: 7,
    drift: autoscale({}),
    after: { refresh: true },
    onRunning: { does: "update", nodes: [7, 2] },
  },
  {
    fix: "matchTheCloud",
    title: "a maximum that was raised in the console",
    kind: gkePool,
    inputs,
    scaledTo: 12,
    drift: autoscale({ enabled: true, minNodeCount: 2, maxNodeCount: 20 }),
    live: true,
    after: { inputs: { autoscaling: { maxNodeCount: 20 } } },
    onRunning: { does: "update", nodes: [12, 12] },
  },
  {
    fix: "autoscaleInCloud",
    title: "a reply with no autoscaling key, for which a refreshed update plans nothing",
    kind: gkePool,
    inputs,
    scaledTo: 7,
    drift: autoscale(undefined),
    live: true,
    after: [{ refresh: true }, { inCloud: autoscale({ enabled: true, ...autoscaling }) }],
    onRunning: { does: ["same", "same"], nodes: [7, 7, 7] },
  },
];
