import type { Terraform } from "../cloud";

export const terraform: Terraform = {
  twins: {
    aws_appautoscaling_scheduled_action: "aws:appautoscaling/scheduledAction:ScheduledAction",
    aws_appautoscaling_target: "aws:appautoscaling/target:Target",
    aws_autoscaling_group: "aws:autoscaling/group:Group",
    aws_autoscaling_group_tag: "aws:autoscaling/tag:Tag",
    aws_autoscaling_policy: "aws:autoscaling/policy:Policy",
    aws_autoscaling_schedule: "aws:autoscaling/schedule:Schedule",
    aws_batch_compute_environment: "aws:batch/computeEnvironment:ComputeEnvironment",
    aws_cloudformation_stack: "aws:cloudformation/stack:Stack",
    aws_ecs_capacity_provider: "aws:ecs/capacityProvider:CapacityProvider",
    aws_eks_addon: "aws:eks/addon:Addon",
    aws_eks_cluster: "aws:eks/cluster:Cluster",
    aws_eks_fargate_profile: "aws:eks/fargateProfile:FargateProfile",
    aws_eks_node_group: "aws:eks/nodeGroup:NodeGroup",
    aws_launch_configuration: "aws:ec2/launchConfiguration:LaunchConfiguration",
    aws_launch_template: "aws:ec2/launchTemplate:LaunchTemplate",
  },
  // awscc has the shapes of CloudFormation.
  packages: /aws(?!cc)/,
  distinct: ["aws_eks_node_group"],
  lists: {
    aws_autoscaling_group: ["tag", "override"],
    aws_eks_fargate_profile: ["selector"],
    aws_eks_node_group: ["taint", "resources", "autoscaling_groups"],
    aws_launch_template: ["network_interfaces", "block_device_mappings", "tag_specifications"],
  },
  computed: ["update_config", "version", "release_version", "disk_size"],
  counts: ["desired_size", "desired_capacity", "desired_vcpus"],
  zeroIfUnset: ["max_unavailable", "max_unavailable_percentage"],
};
