export interface RealProvider {
  /** Its name in Terraform. */
  readonly upstream: string;
  readonly version: string;
  /** The type token in Pulumi's SDK, for each resource that the tests use. */
  readonly tokens: Readonly<Record<string, string>>;
}

/** The Terraform providers that Pulumi's providers of these names are built from. */
export const REAL_PROVIDERS = {
  aws: {
    upstream: "aws",
    version: "6.46.0",
    tokens: {
      aws_appautoscaling_scheduled_action: "aws:appautoscaling/scheduledAction:ScheduledAction",
      aws_appautoscaling_target: "aws:appautoscaling/target:Target",
      aws_autoscaling_group: "aws:autoscaling/group:Group",
      aws_autoscaling_schedule: "aws:autoscaling/schedule:Schedule",
      aws_batch_compute_environment: "aws:batch/computeEnvironment:ComputeEnvironment",
      aws_cloudformation_stack: "aws:cloudformation/stack:Stack",
      aws_eks_cluster: "aws:eks/cluster:Cluster",
      aws_eks_node_group: "aws:eks/nodeGroup:NodeGroup",
      aws_launch_template: "aws:ec2/launchTemplate:LaunchTemplate",
    },
  },
  gcp: {
    upstream: "google",
    version: "7.33.0",
    tokens: {
      google_container_cluster: "gcp:container/cluster:Cluster",
      google_container_node_pool: "gcp:container/nodePool:NodePool",
    },
  },
  azure: {
    upstream: "azurerm",
    version: "4.74.0",
    tokens: {
      azurerm_kubernetes_cluster: "azure:containerservice/kubernetesCluster:KubernetesCluster",
      azurerm_kubernetes_cluster_node_pool:
        "azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool",
    },
  },
} satisfies Record<string, RealProvider>;
