import type { Field } from "../../core/field";
import { either, losesNodes, safe, setting } from "../../core/fix";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { COMPATIBLE, defineCheck, doubt, fault, PLAUSIBLE, PRESERVED } from "../check";
import type { Kinds } from "../cloud";
import { rollingOver } from "../edit-parts";
import { leaveCountOut } from "../fixes";
import { isSetTo, type Machines, textsAt } from "../machines";
import { type NodePool, outsideBounds, type Sizes, sizesAt, type Traits } from "../pool";
import { isKnown, isPositive, sizeAt, sizeUnless } from "../size";
import { describe } from "../wording";
import { badResourceTag, badTaintTag, countOnTaggedGroup } from "./autoscaler/set-up";
import { adviceToIgnoreInside, selfManagedMaker, withEksOrigins } from "./eks-components";
import { defaultSizeBesideZero } from "./eks-zeros";
import { templateOf } from "./launch-template";

export const AUTO_SCALING: Traits = {
  cloud: "Auto Scaling",
  ...outsideBounds("refused"),
  hasOptionalCount: true,
};
const AS_RESOURCE: Partial<Traits> = {
  count: "desiredCapacity",
  sendsCount: "whenChanged",
  enforcesMaximum: true,
};
const WARM_POOL: Traits = { cloud: "Auto Scaling", isAuxiliary: true };

export const WARM_POOL_WORDS = /\bwarm(pools?)?\b/;

/** The providers' way to leave a number out. */
export const LEAVE_ALONE = -1;

const desiredZeroDropped = defineCheck({
  id: "desiredZeroDropped",
  policy: PRESERVED,
  summary: "A `desiredCapacity` of 0 below the minimum, which the provider drops on create",
  *find(_, [pool]) {
    if (pool?.desired?.value === 0 && !pool.desired.isIgnored && isPositive(pool.min))
      yield fault({ min: pool.min, pool }, pool.min);
  },
  message({ min, pool }) {
    const emptyIt = losesNodes(
      "zeroMinimumToo",
      "Set minSize to 0 too, which empties a group that already exists.",
      setting("minSize", 0),
    );
    return [
      `desiredCapacity is 0, but ${describe(min)}. On create the provider does not send the 0, so the group starts with ${min.value}; on update Auto Scaling refuses it.`,
      pool.traits.hasOptionalCount ? either(leaveCountOut("desiredCapacity"), emptyIt) : emptyIt,
    ];
  },
});

const negativeDesired = defineCheck({
  id: "negativeDesired",
  policy: PLAUSIBLE,
  summary: "A negative `desiredCapacity`, which only an update sends",
  *find({ inputs }) {
    const { desired } = groupSizes(inputs);
    if (isKnown(desired) && desired.value < 0) yield doubt({ desired });
  },
  message: ({ desired }) => [
    `${describe(desired)}. The provider drops that on create, but sends it on update, and Auto Scaling then refuses it.`,
    leaveCountOut(desired.path),
  ],
});

const healthyRangeTooWide = defineCheck({
  id: "healthyRangeTooWide",
  policy: COMPATIBLE,
  summary: "Healthy percentages that are more than 100 apart",
  *find({ inputs }) {
    const policy = inputs.at("instanceMaintenancePolicy");
    const least = sizeUnless(LEAVE_ALONE, policy.at("minHealthyPercentage"));
    const most = sizeUnless(LEAVE_ALONE, policy.at("maxHealthyPercentage"));
    if (isKnown(least) && isKnown(most) && most.value - least.value > 100)
      yield fault({ least, most }, least, most);
  },
  message: ({ least, most }) => [
    `${describe(least)} and ${describe(most)}. Auto Scaling refuses a wider range than 100.`,
    safe("narrowHealthyRange", "Bring them within 100 of each other."),
  ],
});

const CHECKS = [healthyRangeTooWide, countOnTaggedGroup, badTaintTag, badResourceTag];
const rollsWithRefresh = rollingOver("launchTemplate", "launchConfiguration", "mixedInstancesPolicy");

export const autoScaling: Kinds = {
  "aws:autoscaling/group:Group": {
    read: readGroup,
    machines,
    checks: [...CHECKS, desiredZeroDropped, negativeDesired, defaultSizeBesideZero],
    keyWords: WARM_POOL_WORDS,
    identity: ["name"],
    rolls: (edit) => (edit.resource.inputs.at("instanceRefresh").isAbsent ? [] : rollsWithRefresh(edit)),
  },
  "aws-native:autoscaling:AutoScalingGroup": {
    read: ({ inputs }) => [
      {
        key: "",
        traits: { ...groupTraits(inputs.at("desiredCapacityType")), ...AS_RESOURCE },
        ...groupSizes(inputs),
        ...unitsOf(inputs),
      },
    ],
    machines,
    checks: CHECKS,
    identity: ["autoScalingGroupName"],
  },
  "aws-native:autoscaling:WarmPool": { read: ({ inputs }) => warmPool(inputs), keyWords: WARM_POOL_WORDS },
};

/** A group's sizes can count vCPUs or memory, and are then no numbers of nodes. Outputs have "" for the default. */
export function groupTraits(capacityType: Field): Traits {
  return { ...AUTO_SCALING, isAuxiliary: !["", "units"].includes(capacityType.string ?? "") };
}

/** Weights of 1 or more make each instance count as that many units. `spell` gives a template's spelling of a key. */
export function unitsOf(group: Field, spell = (key: string): string => key): Pick<NodePool, "leastWeight"> {
  if (groupTraits(group.at(spell("desiredCapacityType"))).isAuxiliary) return { leastWeight: 1 };
  const weights = group
    .at(...["mixedInstancesPolicy", "launchTemplate", "overrides"].map(spell))
    .items.map((override) => override.at(spell("weightedCapacity")).number ?? 1);
  return weights.some((weight) => weight > 1) ? { leastWeight: Math.max(1, Math.min(...weights)) } : {};
}

/** A prepared capacity counts the running instances too, so it may be below the warm pool's own minimum. */
export function warmPool(settings: Field): NodePool[] {
  if (!settings.isObject) return [];
  const desired = sizeUnless(LEAVE_ALONE, settings.at("maxGroupPreparedCapacity"));
  return [{ key: undefined, traits: WARM_POOL, min: sizeAt(settings.at("minSize")), desired }];
}

export function groupSizes(inputs: Field): Sizes {
  return sizesAt(inputs, "minSize", "desiredCapacity", "maxSize");
}

/** On create the provider sends a desired capacity only if it is above 0, so AWS never gets to refuse another. */
function readGroup(resource: Resource, context: ReaderContext): NodePool[] {
  const { inputs } = resource;
  const maker = selfManagedMaker(resource, "", context);
  const sizes = withEksOrigins(groupSizes(inputs), maker);
  const count = sizes.desired?.value ?? Infinity;
  const traits: Traits = {
    ...groupTraits(inputs.at("desiredCapacityType")),
    ...AS_RESOURCE,
    // eks fills in a count that is left out.
    hasOptionalCount: maker === undefined,
    ...(count === 0 && { belowMin: undefined }),
  };
  return [
    {
      key: "",
      traits,
      ...sizes,
      ...unitsOf(inputs),
      ...(count < 0 && { desired: undefined }),
      adviceToIgnore: maker && adviceToIgnoreInside(true),
    },
    ...warmPool(inputs.at("warmPool")),
  ];
}

/** A mixed group runs Spot instances unless all that it has above its base are on demand. */
function machines(block: Field, group: Resource, context: ReaderContext): Machines {
  const [mixed, template] = [block.at("mixedInstancesPolicy"), templateOf(group, context)?.settings];
  const overrides = textsAt(
    ...mixed.at("launchTemplate", "overrides").items.map((each) => each.at("instanceType")),
  );
  const { isAbsent, number } = mixed.at("instancesDistribution", "onDemandPercentageAboveBaseCapacity");
  const byTemplate = template && isSetTo(template.at("instanceMarketOptions", "marketType"), "spot");
  return {
    instanceTypes: overrides.length > 0 || !template ? overrides : textsAt(template.at("instanceType")),
    isSpot: mixed.isAbsent ? byTemplate : isAbsent ? false : number === undefined ? undefined : number < 100,
  };
}
