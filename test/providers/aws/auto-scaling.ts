import type { Case } from "../support/case";
import { autoScalingGroup, schedule } from "../support/kinds";

const sizes = (minSize, desiredCapacity, maxSize) => ({ minSize, desiredCapacity, maxSize });
const healthy = (minHealthyPercentage, maxHealthyPercentage) => ({
  instanceMaintenancePolicy: { minHealthyPercentage, maxHealthyPercentage },
});
const withoutCount = { inputs: { desiredCapacity: undefined } };

/** A group that was deployed with 5 nodes, and runs 30. */
const grown = { kind: autoScalingGroup, deployed: { inputs: sizes(2, 5, 40) }, scaledTo: 30 };

const GROUPS: Case[] = [
  {
    fix: "leaveCountOut",
    title: "an Auto Scaling group's size below its minimum",
    ...grown,
    inputs: sizes(8, 5, 40),
    after: withoutCount,
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [30, 30], holds: { MinSize: 8 } },
  },
  {
    fix: "lowerMinimum",
    title: "an Auto Scaling group's size below its minimum",
    ...grown,
    inputs: sizes(8, 5, 40),
    after: { inputs: { minSize: 4 } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "raiseMaximum",
    title: "an Auto Scaling group's size above its maximum",
    ...grown,
    inputs: sizes(2, 45, 40),
    after: { inputs: { maxSize: 50 } },
    onNew: { does: "create", nodes: 45 },
    onRunning: { does: "update", nodes: [30, 45] },
  },
  {
    fix: "leaveCountOut",
    title: "a desired capacity of 0 below the minimum",
    ...grown,
    inputs: sizes(2, 0, 40),
    after: withoutCount,
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    fix: "zeroMinimumToo",
    title: "a desired capacity of 0 below the minimum",
    ...grown,
    inputs: sizes(2, 0, 40),
    after: { inputs: { minSize: 0 } },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [30, 0] },
  },
  {
    fix: "leaveCountOut",
    title: "a desired capacity of -1",
    ...grown,
    inputs: sizes(2, -1, 40),
    after: withoutCount,
    onNew: { does: "create", nodes: 2 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    fix: "setNumber",
    title: "an Auto Scaling group's negative minimum",
    ...grown,
    inputs: sizes(-1, 5, 40),
    after: { inputs: { minSize: 0 } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setMaximum",
    title: "an Auto Scaling group's negative maximum",
    ...grown,
    inputs: sizes(2, 5, -1),
    after: { inputs: { maxSize: 20 } },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 20] },
  },
  {
    fix: "setIfNew",
    title: "an Auto Scaling group's minimum above its ignored size",
    ...grown,
    inputs: sizes(8, 5, 40),
    ignoreChanges: ["desiredCapacity"],
    onNew: { after: { inputs: { desiredCapacity: 8 } }, does: "create", nodes: 8 },
    // The warning is about the size in state, which a replacement would use.
    onRunning: { does: "update", nodes: [30, 30], remains: ["node-pool-size-plausible"] },
  },
  {
    fix: "renameIgnoredPath",
    title: "Terraform's name for an Auto Scaling group's size",
    ...grown,
    inputs: sizes(2, 5, 40),
    ignoreChanges: ["desired_capacity"],
    after: { ignoreChanges: ["desiredCapacity"], refresh: true },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    fix: "narrowHealthyRange",
    title: "healthy percentages of 50 and 200",
    ...grown,
    inputs: { ...sizes(2, 5, 40), ...healthy(50, 200) },
    deployed: { inputs: healthy(90, 110) },
    after: { inputs: healthy(50, 150) },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "setNumber",
    title: "a warm pool's negative minimum",
    ...grown,
    inputs: { ...sizes(2, 5, 40), warmPool: { minSize: -1 } },
    stopsPreview: true,
    deployed: { inputs: { warmPool: { minSize: 3 } } },
    after: { inputs: { warmPool: { minSize: 1 } } },
    onNew: { does: "create", nodes: 5, holds: { WarmPoolConfiguration: { MinSize: 1 } } },
    onRunning: { does: "update", nodes: [30, 30], holds: { WarmPoolConfiguration: { MinSize: 1 } } },
  },
];

/** The nodes of a schedule are those of a group of 5, with bounds of 1 and 10, once the schedule has run. */
const SCHEDULES: Case[] = [
  {
    fix: "leaveSizeAlone",
    title: "a schedule with only a minimum of 0",
    kind: schedule,
    inputs: { minSize: 0 },
    after: { inputs: sizes(0, -1, -1) },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [0, 5] },
  },
  {
    fix: "scheduleZero",
    title: "a schedule with only a minimum of 0",
    kind: schedule,
    inputs: { minSize: 0 },
    deployed: { inputs: sizes(0, 3, 10) },
    after: { inputs: sizes(0, 0, 0) },
    onNew: { does: "create", nodes: 0 },
    onRunning: { does: "update", nodes: [3, 0] },
  },
  {
    fix: "giveScheduleASize",
    title: "a schedule that leaves every size alone",
    kind: schedule,
    inputs: sizes(-1, -1, -1),
    deployed: { inputs: sizes(-1, 7, -1) },
    after: { inputs: { desiredCapacity: 3 } },
    onNew: { does: "create", nodes: 3 },
    onRunning: { does: "update", nodes: [7, 3] },
  },
  {
    fix: "setCount",
    title: "a schedule's size above its maximum",
    kind: schedule,
    inputs: sizes(1, 7, 4),
    deployed: { inputs: { maxSize: 10 } },
    after: { inputs: { desiredCapacity: 4 } },
    onNew: { does: "create", nodes: 4 },
    onRunning: { does: "update", nodes: [7, 4] },
  },
  {
    fix: "raiseMaximum",
    title: "a schedule's size above its maximum",
    kind: schedule,
    inputs: sizes(1, 7, 4),
    deployed: { inputs: { desiredCapacity: 4 } },
    after: { inputs: { maxSize: 7 } },
    onNew: { does: "create", nodes: 7 },
    onRunning: { does: "update", nodes: [4, 7] },
  },
];

export const AUTO_SCALING: Case[] = [...GROUPS, ...SCHEDULES];
