import type { Terraform } from "../cloud";

const OF_A_POOL = ["taint", "guest_accelerator"];

export const terraform: Terraform = {
  twins: {
    google_compute_subnetwork: "gcp:compute/subnetwork:Subnetwork",
    google_container_aws_node_pool: "gcp:container/awsNodePool:AwsNodePool",
    google_container_azure_node_pool: "gcp:container/azureNodePool:AzureNodePool",
    google_container_cluster: "gcp:container/cluster:Cluster",
    google_container_node_pool: "gcp:container/nodePool:NodePool",
  },
  packages: /google|gcp|gke/,
  distinct: ["google_container_node_pool"],
  providers: { google: "pulumi:providers:gcp", "google-beta": "pulumi:providers:gcp" },
  lists: {
    google_compute_subnetwork: ["secondary_ip_range"],
    google_container_cluster: ["node_pool", "resource_limits", "additional_ip_ranges_config", ...OF_A_POOL],
    google_container_node_pool: OF_A_POOL,
  },
  computed: [
    ...["node_count", "initial_node_count", "node_pool", "node_config", "version"],
    ...["upgrade_settings", "blue_green_settings", "max_surge", "max_unavailable"],
  ],
  outputs: ["instance_group_urls", "managed_instance_group_urls"],
  counts: ["node_count", "initial_node_count"],
  switches: ["autoscaling"],
  rivals: ["node_count", "initial_node_count"],
};
