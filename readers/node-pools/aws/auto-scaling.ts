import type { Field } from "../../../core/field";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { type Cloud, outsideBounds, sizesAt } from "../cloud";
import { type Conflicts, doubt, type Doubts, type Fault, fault, type LostZeros } from "../faults";
import { type Limits, type NodePool, type Role, ROLES, type Sizes } from "../node-pool";
import { defaultSize, isKnown, isPositive, type Size, sizeAt, sizeUnless } from "../size";
import { badResourceTags, badTaintTags, countOnTaggedGroup } from "./cluster-autoscaler";
import { defaultSizeBesideZero, selfManagedMaker, withEksOrigins } from "./eks-components";

export const AUTO_SCALING: Limits = {
  cloud: "Auto Scaling",
  ...outsideBounds("refused"),
  hasOptionalCount: true,
};
const SCHEDULE: Limits = { ...AUTO_SCALING, hasOptionalCount: false, isAuxiliary: true };
const WARM_POOL: Limits = { cloud: "Auto Scaling", isAuxiliary: true };

const LEAVE_ALONE = -1;
const PROPERTIES: Readonly<Record<Role, string>> = {
  min: "minSize",
  desired: "desiredCapacity",
  max: "maxSize",
};

export const autoScaling: Cloud = {
  "aws:autoscaling/group:Group": {
    read: readGroup,
    conflicts: [healthyRange],
    lostZeros: [droppedZero],
    fights: [countOnTaggedGroup],
    doubts: [negativeDesired, defaultSizeBesideZero, badTaintTags, badResourceTags],
  },
  "aws:autoscaling/schedule:Schedule": {
    read: readSchedule,
    conflicts: [scheduleWithoutSize],
    lostZeros: [omittedSizes],
  },
  "aws-native:autoscaling:AutoScalingGroup": {
    read: ({ inputs }) => [
      {
        key: "",
        limits: groupLimits(inputs.at("desiredCapacityType")),
        ...sizesOf(inputs),
        ...unitsOf(inputs),
      },
    ],
    conflicts: [healthyRange],
    fights: [countOnTaggedGroup],
    doubts: [badTaintTags, badResourceTags],
  },
  "aws-native:autoscaling:ScheduledAction": {
    read: ({ inputs }) => [{ key: "", limits: SCHEDULE, ...sizesOf(inputs) }],
  },
  "aws-native:autoscaling:WarmPool": { read: ({ inputs }) => warmPool(inputs) },
};

/** A group's sizes can count vCPUs or memory, and are then no numbers of nodes. Outputs have "" for the default. */
export function groupLimits(capacityType: Field): Limits {
  return { ...AUTO_SCALING, isAuxiliary: !["", "units"].includes(capacityType.string ?? "") };
}

/** Weights of 1 or more make each instance count as that many units. `spell` gives a template's spelling of a key. */
export function unitsOf(group: Field, spell = (key: string): string => key): Pick<NodePool, "leastWeight"> {
  if (groupLimits(group.at(spell("desiredCapacityType"))).isAuxiliary) return { leastWeight: 1 };
  const weights = group
    .at(...["mixedInstancesPolicy", "launchTemplate", "overrides"].map(spell))
    .items.map((override) => override.at(spell("weightedCapacity")).number ?? 1);
  return weights.some((weight) => weight > 1) ? { leastWeight: Math.max(1, Math.min(...weights)) } : {};
}

/** A prepared capacity counts the running instances too, so it may be below the warm pool's own minimum. */
export function warmPool(settings: Field): NodePool[] {
  if (!settings.isObject) return [];
  const desired = sizeUnless(LEAVE_ALONE, settings.at("maxGroupPreparedCapacity"));
  return [{ key: undefined, limits: WARM_POOL, min: sizeAt(settings.at("minSize")), desired }];
}

function sizesOf(inputs: Field): Sizes {
  return sizesAt(inputs, PROPERTIES.min, PROPERTIES.desired, PROPERTIES.max);
}

/** On create the provider sends a desired capacity only if it is above 0, so AWS never gets to refuse another. */
function readGroup(resource: Resource, context: ReaderContext): NodePool[] {
  const { inputs } = resource;
  const maker = selfManagedMaker(resource, "", context);
  const sizes = withEksOrigins(sizesOf(inputs), maker);
  const count = sizes.desired?.value ?? Infinity;
  const limits: Limits = {
    ...groupLimits(inputs.at("desiredCapacityType")),
    // eks fills in a count that is left out.
    hasOptionalCount: maker === undefined,
    ...(count === 0 && { belowMin: undefined }),
  };
  return [
    { key: "", limits, ...sizes, ...unitsOf(inputs), ...(count < 0 && { desired: undefined }) },
    ...warmPool(inputs.at("warmPool")),
  ];
}

function readSchedule({ inputs }: Resource): NodePool[] {
  const sent = (role: Role): Size | undefined => {
    const field = inputs.at(PROPERTIES[role]);
    return field.isAbsent ? defaultSize(field, 0, "the provider's default") : sizeUnless(LEAVE_ALONE, field);
  };
  return [{ key: "", limits: SCHEDULE, min: sent("min"), desired: sent("desired"), max: sent("max") }];
}

function* droppedZero(_: Resource, [pool]: readonly NodePool[]): Iterable<Fault<LostZeros>> {
  if (pool?.desired?.value === 0 && !pool.desired.isIgnored && isPositive(pool.min))
    yield fault("desiredZeroDropped", { min: pool.min, pool }, pool.min);
}

function* negativeDesired({ inputs }: Resource): Iterable<Fault<Doubts>> {
  const { desired } = sizesOf(inputs);
  if (isKnown(desired) && desired.value < 0) yield doubt("negativeDesired", { desired });
}

function* healthyRange({ inputs }: Resource): Iterable<Fault<Conflicts>> {
  const policy = inputs.at("instanceMaintenancePolicy");
  const least = sizeUnless(LEAVE_ALONE, policy.at("minHealthyPercentage"));
  const most = sizeUnless(LEAVE_ALONE, policy.at("maxHealthyPercentage"));
  if (isKnown(least) && isKnown(most) && most.value - least.value > 100)
    yield fault("healthyRangeTooWide", { least, most }, least, most);
}

function* scheduleWithoutSize(_: Resource, [sent]: readonly NodePool[]): Iterable<Fault<Conflicts>> {
  if (ROLES.every((role) => sent?.[role] === undefined)) yield fault("scheduleWithoutSize", {});
}

function* omittedSizes({ inputs }: Resource): Iterable<Fault<LostZeros>> {
  const fields = ROLES.map((role) => inputs.at(PROPERTIES[role]));
  // Below a size that is written as 0, or may be, 0 is the only valid value anyway.
  const lastZero = fields.findLastIndex(({ isAbsent, number = 0 }) => !isAbsent && number === 0);
  const lost = fields.slice(lastZero + 1).filter(({ isAbsent }) => isAbsent);
  const paths = lost.map(({ path }) => path);
  // A lower floor stops no instance by itself.
  if (lost.length > 0)
    yield (paths.join() === PROPERTIES.min ? doubt : fault)("scheduleSendsZero", { paths }, ...lost);
}
