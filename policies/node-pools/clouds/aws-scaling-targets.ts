import type { Field } from "../../core/field";
import type { NodePool, Sizes } from "../node-pool";
import { type Cloud, refusedBy, sizesAt } from "../reader";
import { sizeUnless } from "../size";

export const awsScalingTargets: Cloud = {
  "aws:appautoscaling/target:Target": ({ props }) => target(props),
  "aws:appautoscaling/scheduledAction:ScheduledAction": ({ props }) =>
    target(props.at("scalableTargetAction")),
  "aws-native:applicationautoscaling:ScalableTarget": ({ props }) => target(props),

  "aws:batch/computeEnvironment:ComputeEnvironment": ({ props }) => {
    const resources = props.at("computeResources");
    // The provider does not send a desired 0, and Batch then starts at the minimum.
    const desired = sizeUnless(0, resources.at("desiredVcpus"));
    return scaledBy("Batch", { ...sizesAt(resources, "minVcpus", undefined, "maxVcpus"), desired });
  },
  "aws-native:batch:ComputeEnvironment": ({ props }) =>
    scaledBy("Batch", sizesAt(props.at("computeResources"), "minvCpus", "desiredvCpus", "maxvCpus")),
};

function target(holder: Field): NodePool[] {
  return scaledBy("Application Auto Scaling", sizesAt(holder, "minCapacity", undefined, "maxCapacity"));
}

function scaledBy(cloud: string, sizes: Sizes): NodePool[] {
  return [{ key: "", limits: { cloud, isAuxiliary: true, ...refusedBy(cloud) }, ...sizes }];
}
