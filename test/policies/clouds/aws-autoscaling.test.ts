import { UNKNOWN } from "../../../testing";
import { compatible, plausible, preserved, range } from "../../support/findings";
import { autoScalingGroup, capacity, schedule } from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

describe("Auto Scaling", () => {
  describe("groups", () => {
    passes("bounds alone", autoScalingGroup(capacity(4, undefined, 9)));
    passes("a parked group", autoScalingGroup(capacity(0, 0, 0)));
    finds(
      "a desired capacity above the maximum",
      autoScalingGroup(capacity(1, 5, 4)),
      range("aboveMaximum", {
        desired: "desiredCapacity = 5",
        max: "maxSize = 4",
        pool: "Auto Scaling",
      }).says(
        "desiredCapacity is 5, but maxSize is 4. Auto Scaling refuses a size above the maximum. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or raise the maximum.",
      ),
    );
    finds(
      "one below the minimum",
      autoScalingGroup(capacity(2, 1, 4)),
      range("belowMinimum", {
        desired: "desiredCapacity = 1",
        min: "minSize = 2",
        pool: "Auto Scaling",
      }).says(
        "desiredCapacity is 1, but minSize is 2. Auto Scaling refuses a size below the minimum. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or lower the minimum.",
      ),
    );
    finds(
      "a desired 0 that is never sent",
      autoScalingGroup(capacity(1, 0, 4)),
      preserved("desiredZeroDropped", { min: "minSize = 1", pool: "Auto Scaling" }).says(
        "desiredCapacity is 0, but minSize is 1. On create the provider does not send the 0, so the group starts with 1; on update Auto Scaling refuses it. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or set minSize to 0 too, which empties a group that already exists.",
      ),
    );
    finds(
      "a desired -1, which a create drops, as a doubt",
      autoScalingGroup(capacity(1, -1, 4)),
      plausible("negativeDesired", { desired: "desiredCapacity = -1" }).says(
        "desiredCapacity is -1. The provider drops that on create, but sends it on update, and Auto Scaling then refuses it. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes.",
      ),
    );
    const healthy = (minHealthyPercentage, maxHealthyPercentage) =>
      autoScalingGroup({
        ...capacity(1, 1, 4),
        instanceMaintenancePolicy: { minHealthyPercentage, maxHealthyPercentage },
      });
    finds(
      "a healthy range wider than 100",
      healthy(99, 200),
      compatible("healthyRangeTooWide", {
        least: "instanceMaintenancePolicy.minHealthyPercentage = 99",
        most: "instanceMaintenancePolicy.maxHealthyPercentage = 200",
      }).says(
        "instanceMaintenancePolicy.minHealthyPercentage is 99 and instanceMaintenancePolicy.maxHealthyPercentage is 200. Auto Scaling refuses a wider range than 100. Bring them within 100 of each other.",
      ),
    );
    passes("one of 100", healthy(100, 200));
    passes("one that -1 clears", healthy(-1, 200));
    passes(
      "a desired 0 that is ignored",
      autoScalingGroup(capacity(1, 0, 4), { ignoreChanges: ["desiredCapacity"] }),
    );
    finds(
      "a desired 0 that aws-native does send",
      ofType("aws-native:autoscaling:AutoScalingGroup")(capacity("1", "0", "4")),
      range("belowMinimum", { desired: "desiredCapacity = 0", min: "minSize = 1", pool: "Auto Scaling" }),
    );
  });

  describe("warm pools", () => {
    const warm = (warmPool) => autoScalingGroup({ ...capacity(1, 5, 9), warmPool });
    passes("a prepared capacity of -1", warm({ minSize: 2, maxGroupPreparedCapacity: -1 }));
    passes("a prepared capacity below the other sizes", warm({ minSize: 3, maxGroupPreparedCapacity: 2 }));
    finds(
      "a prepared capacity of -2",
      warm({ maxGroupPreparedCapacity: -2 }),
      range("outOfRange", {
        size: "warmPool.maxGroupPreparedCapacity = -2",
        role: "desired",
        needed: "at least 0",
        pool: "Auto Scaling",
      }).says(
        "warmPool.maxGroupPreparedCapacity is -2. Auto Scaling needs at least 0. Set warmPool.maxGroupPreparedCapacity to at least 0. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
    finds(
      "an aws-native one",
      ofType("aws-native:autoscaling:WarmPool")({ minSize: 0.5 }),
      range("outOfRange", {
        size: "minSize = 0.5",
        role: "min",
        needed: "a whole number",
        pool: "Auto Scaling",
      }).says("minSize is 0.5. Auto Scaling needs a whole number. Set minSize to a whole number."),
    );
  });

  describe("schedules", () => {
    const native = ofType("aws-native:autoscaling:ScheduledAction");
    passes("sizes left alone with -1", schedule(capacity(4, -1, -1)));
    passes("a written shutdown", schedule(capacity(0, 0, 0)));
    passes("a maximum of 0, which leaves one choice for the rest", schedule({ maxSize: 0 }));
    passes("sizes left out below an unknown maximum", schedule({ maxSize: UNKNOWN }));
    passes("a minimum left out below a desired 0", schedule(capacity(undefined, 0, 5)));
    finds(
      "a minimum alone",
      schedule({ minSize: 4 }),
      range("boundsSwapped", {
        min: "minSize = 4",
        max: "maxSize = 0 (the provider's default)",
        pool: "Auto Scaling",
      }).says(
        "minSize is 4, but maxSize is 0 (the provider's default). Auto Scaling refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
      ),
      preserved("scheduleSendsZero", { paths: ["desiredCapacity", "maxSize"] }).says(
        "desiredCapacity and maxSize are left out, and the provider sends its default of 0 for that on create or replace, so the schedule would set 0 on the group. Write -1 to leave a size alone. Or write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
      ),
    );
    finds(
      "a desired 0 alone, which pins the maximum to 0",
      schedule({ desiredCapacity: 0 }),
      preserved("scheduleSendsZero", { paths: ["maxSize"] }).says(
        "maxSize is left out, and the provider sends its default of 0 for that on create or replace, so the schedule would set 0 on the group. Write -1 to leave a size alone. Or write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
      ),
    );
    finds(
      "a desired capacity left out",
      schedule(capacity(0, undefined, 5)),
      preserved("scheduleSendsZero", { paths: ["desiredCapacity"] }),
    );
    finds(
      "one left out below a maximum that is left alone",
      schedule(capacity(-1, undefined, -1)),
      preserved("scheduleSendsZero", { paths: ["desiredCapacity"] }),
    );
    finds(
      "a minimum left out as a doubt",
      schedule(capacity(undefined, 3, 5)),
      plausible("scheduleSendsZero", { paths: ["minSize"] }).says(
        "minSize is left out, and the provider sends its default of 0 for that on create or replace, so the schedule would set 0 on the group. Write -1 to leave a size alone. Or write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
      ),
    );
    finds(
      "no size at all",
      schedule(capacity(-1, -1, -1)),
      compatible("scheduleWithoutSize").says(
        "minSize, desiredCapacity and maxSize are all -1. Auto Scaling needs at least one size. Give it a size, which the group then gets each time.",
      ),
    );
    passes("sizes left out in aws-native", native({ minSize: 4 }));
    finds(
      "disorder in aws-native",
      native(capacity(4, 2)),
      range("belowMinimum", {
        desired: "desiredCapacity = 2",
        min: "minSize = 4",
        pool: "Auto Scaling",
      }).says(
        "desiredCapacity is 2, but minSize is 4. Auto Scaling refuses a size below the minimum. Lower the minimum. Or set desiredCapacity to a number within the bounds. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
  });
});
