import { either, losesNodes, safe } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { COMPATIBLE, defineCheck, doubt, fault, PRESERVED } from "../check";
import type { Kinds } from "../cloud";
import { type NodePool, ROLES, type Traits } from "../pool";
import { defaultSize, sizeUnless } from "../size";
import { subjectOf } from "../wording";
import { AUTO_SCALING, groupSizes, LEAVE_ALONE } from "./auto-scaling";

// What sets the sizes of an Auto Scaling group at certain times.

export const SCHEDULE_WORDS =
  /\b(schedule[sd]?|cron|(over)?night(ly|time)?|weekends?|(off|after) ?(hours|peak))\b/;

const SCHEDULE: Traits = { ...AUTO_SCALING, hasOptionalCount: false, isAuxiliary: true };
const PROPERTIES = ["minSize", "desiredCapacity", "maxSize"];

const scheduleWithoutSize = defineCheck({
  id: "scheduleWithoutSize",
  policy: COMPATIBLE,
  summary: "A schedule whose sizes are all -1",
  find: (_, [sent]) => (ROLES.every((role) => sent?.[role] === undefined) ? [fault({})] : []),
  message: () => [
    "minSize, desiredCapacity and maxSize are all -1. Auto Scaling needs at least one size.",
    losesNodes("giveScheduleASize", "Give it a size, which the group then gets each time."),
  ],
});

const scheduleSendsZero = defineCheck({
  id: "scheduleSendsZero",
  policy: PRESERVED,
  summary: "A schedule that leaves out a size, for which the provider sends 0",
  *find({ inputs }) {
    const fields = PROPERTIES.map((key) => inputs.at(key));
    // Below a size that is written as 0, or may be, 0 is the only valid value anyway.
    const lastZero = fields.findLastIndex(({ isAbsent, number = 0 }) => !isAbsent && number === 0);
    const lost = fields.slice(lastZero + 1).filter(({ isAbsent }) => isAbsent);
    const paths = lost.map(({ path }) => path);
    // A lower floor stops no instance by itself.
    if (lost.length > 0) yield (paths.join() === "minSize" ? doubt : fault)({ paths }, ...lost);
  },
  message: ({ paths }) => [
    `${subjectOf(paths)} left out, and the provider sends its default of 0 for that on create or replace, so the schedule would set 0 on the group.`,
    either(
      safe("leaveSizeAlone", "Write -1 to leave a size alone.", {
        set: paths.map((path) => ({ path, value: LEAVE_ALONE })),
      }),
      losesNodes(
        "scheduleZero",
        "Write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
      ),
    ),
  ],
});

export const schedules: Kinds = {
  "aws:autoscaling/schedule:Schedule": {
    read: readSchedule,
    checks: [scheduleWithoutSize, scheduleSendsZero],
    keyWords: SCHEDULE_WORDS,
  },
  "aws-native:autoscaling:ScheduledAction": {
    read: ({ inputs }) => [{ key: "", traits: SCHEDULE, ...groupSizes(inputs) }],
    keyWords: SCHEDULE_WORDS,
  },
};

function readSchedule({ inputs }: Resource): NodePool[] {
  const [min, desired, max] = PROPERTIES.map((key) => inputs.at(key)).map((field) =>
    field.isAbsent ? defaultSize(field, 0, "the provider's default") : sizeUnless(LEAVE_ALONE, field),
  );
  return [{ key: "", traits: SCHEDULE, min, desired, max }];
}
