import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import type { Remark } from "../../core/rule";
import { listOf } from "../../core/text";
import { type Limits, type NodePool, type Role, ROLES, type Sizes } from "../node-pool";
import { type Cloud, conflict, doubt, fault, refusedBy, sizesAt, type Surroundings } from "../reader";
import { defaultSize, describe, isPositive, type Size, sizeAt, sizeUnless } from "../size";
import { selfManagedRequest, withEksOrigins } from "./eks-components";

export const AUTO_SCALING: Limits = { cloud: "Auto Scaling", ...refusedBy("Auto Scaling") };
const SCHEDULE: Limits = { ...AUTO_SCALING, isAuxiliary: true };
const WARM_POOL: Limits = { cloud: "Auto Scaling", isAuxiliary: true };

const LEAVE_ALONE = -1;
const PROPERTIES: Readonly<Record<Role, string>> = {
  min: "minSize",
  desired: "desiredCapacity",
  max: "maxSize",
};

export const awsAutoScaling: Cloud = {
  "aws:autoscaling/group:Group": readGroup,
  "aws:autoscaling/schedule:Schedule": readSchedule,
  "aws-native:autoscaling:AutoScalingGroup": ({ props }) => [
    { key: "", limits: AUTO_SCALING, ...sizesOf(props) },
  ],
  "aws-native:autoscaling:ScheduledAction": ({ props }) => [{ key: "", limits: SCHEDULE, ...sizesOf(props) }],
  "aws-native:autoscaling:WarmPool": ({ props }) => warmPool(props),
};

function sizesOf(props: Field): Sizes {
  return sizesAt(props, PROPERTIES.min, PROPERTIES.desired, PROPERTIES.max);
}

function* readGroup(resource: Resource, surroundings: Surroundings): Iterable<NodePool | Remark> {
  const sizes = withEksOrigins(sizesOf(resource.props), selfManagedRequest(resource, "", surroundings));
  const { min, desired } = sizes;
  // The provider does not send a desired capacity of 0 on create, so AWS never gets to refuse it.
  const isDropped = desired?.value === 0 && isPositive(min);
  yield { key: "", limits: isDropped ? { ...AUTO_SCALING, belowMin: undefined } : AUTO_SCALING, ...sizes };
  yield* warmPool(resource.props.at("warmPool"));

  if (isDropped && !desired.isIgnored) {
    const message =
      `desiredCapacity is 0, but ${describe(min)}. On create the provider does not send the 0, so the group starts ` +
      `with ${min.value}; on update Auto Scaling refuses it. Set minSize to 0 too, which empties a group that ` +
      `already exists, or remove desiredCapacity.`;
    yield fault("node-pool-size-preserved", message, min);
  }
}

/** A prepared capacity counts the running instances too, so it may be below the warm pool's own minimum. */
export function warmPool(settings: Field): NodePool[] {
  if (!settings.isObject) return [];
  const sizes = [
    sizeAt(settings.at("minSize")),
    sizeUnless(LEAVE_ALONE, settings.at("maxGroupPreparedCapacity")),
  ];
  return [{ key: undefined, limits: WARM_POOL, min: sizes[0], desired: sizes[1] }];
}

function* readSchedule({ props }: Resource): Iterable<NodePool | Remark> {
  const sent = (role: Role): Size | undefined => {
    const field = props.at(PROPERTIES[role]);
    return field.isAbsent ? defaultSize(field, 0, "the provider's default") : sizeUnless(LEAVE_ALONE, field);
  };
  const sizes = { min: sent("min"), desired: sent("desired"), max: sent("max") };
  yield { key: "", limits: SCHEDULE, ...sizes };

  if (ROLES.every((role) => sizes[role] === undefined)) {
    yield conflict(
      "minSize, desiredCapacity and maxSize are all -1. Auto Scaling needs at least one size. Set one.",
    );
  }
  const omitted = ROLES.filter((role) => props.at(PROPERTIES[role]).isAbsent);
  // Below a size that is written as 0, or may be, 0 is the only valid value anyway.
  const lost = omitted.filter(
    (role) =>
      !ROLES.slice(ROLES.indexOf(role) + 1).some(
        (above) => !omitted.includes(above) && mayBeZero(sizes[above]),
      ),
  );
  if (lost.length === 0) return;

  const message =
    `${listOf(lost.map((role) => PROPERTIES[role]))} ${lost.length > 1 ? "are" : "is"} left out, and the provider ` +
    `sends its default of 0 for that, so the schedule would set 0 on the group. Write -1 to leave a size alone, or 0 if you mean it.`;
  // A lower floor stops no instance by itself.
  yield lost.join() === "min"
    ? doubt(message)
    : fault("node-pool-size-preserved", message, ...lost.map((role) => props.at(PROPERTIES[role])));
}

function mayBeZero(size: Size | undefined): boolean {
  return size !== undefined && (size.value ?? 0) === 0;
}
