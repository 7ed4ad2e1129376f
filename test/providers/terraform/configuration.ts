import { snakeCase } from "../../../core/spelling";
import type { Cloud } from "../cloud";
import { aksPool } from "../support/kinds";

/** The blocks that point each provider at the loopback cloud. */
export function providerBlocks({ providerInputs: { aws, gcp, azure } }: Cloud) {
  const body = (inputs: object) =>
    Object.entries(inputs)
      .map(([key, value]) =>
        Array.isArray(value)
          ? `${key} {\n${body(value[0])}\n}`
          : `${snakeCase(key)} = ${JSON.stringify(value)}`,
      )
      .join("\n");
  return Object.entries({ aws, google: gcp, azurerm: azure }).map(
    ([name, inputs]) => `provider "${name}" {\n${body(inputs)}\n}`,
  );
}

const block = (head: string, lines: string[]) => `${head} {\n${lines.join("\n")}\n}`;

export const eksGroup = (name: string, [min, desired, max]: number[], ...more: string[]) =>
  block(`resource "aws_eks_node_group" "${name}"`, [
    `node_group_name = "${name.replace("_to", "")}"`,
    'cluster_name = "host"',
    'node_role_arn = "arn:aws:iam::123456789012:role/nodes"',
    'subnet_ids = ["subnet-1"]',
    block("scaling_config", [`min_size = ${min}`, `desired_size = ${desired}`, `max_size = ${max}`]),
    ...more,
  ]);

export const gkePool = (name: string, ...more: string[]) =>
  block(`resource "google_container_node_pool" "${name}"`, [
    `name = "${name}"`,
    `cluster = "host-${name}"`,
    'location = "us-central1-a"',
    ...more,
  ]);

export const AUTOSCALING = block("autoscaling", ["min_node_count = 1", "max_node_count = 40"]);

export const aksNodePool = (name: string, size: string, ...more: string[]) =>
  block(`resource "azurerm_kubernetes_cluster_node_pool" "${name}"`, [
    `name = "${name}"`,
    `vm_size = "Standard_${size}_v5"`,
    `kubernetes_cluster_id = "${aksPool.inputs(name)["kubernetesClusterId"]}"`,
    ...more,
  ]);

/** As the published modules do, it passes null for a count that it is not given, and has only dynamic blocks. */
export const MODULE = `
variable "name" {}
variable "node_count" { default = null }
resource "google_container_node_pool" "this" {
  name               = var.name
  cluster            = "host-\${var.name}"
  location           = "us-central1-a"
  node_count         = var.node_count
  initial_node_count = var.node_count == null ? 1 : null
  dynamic "autoscaling" {
    for_each = [40]
    content {
      min_node_count = 1
      max_node_count = autoscaling.value
    }
  }
}`;

export const moduleCall = (name: string, source: string, count?: number) =>
  block(`module "${name}"`, [`source = "${source}"`, `name = "${name}"`, `node_count = ${count ?? null}`]);

/** Sound, and rich in what a provider fills in once it exists. */
export const HEALTHY = `
resource "google_container_cluster" "shop" {
  name                     = "shop"
  location                 = "us-central1-a"
  remove_default_node_pool = true
  node_pool {
    name               = "default-pool"
    initial_node_count = 1
  }
  lifecycle { ignore_changes = [node_pool] }
}
resource "google_container_node_pool" "work" {
  name       = "work"
  cluster    = google_container_cluster.shop.name
  location   = "us-central1-a"
  node_count = 2
}
resource "aws_launch_template" "nodes" {
  name          = "nodes"
  image_id      = "ami-1"
  instance_type = "t4g.medium"
}
${eksGroup("templated", [1, 2, 3], block("launch_template", ["id = aws_launch_template.nodes.id", "version = aws_launch_template.nodes.latest_version"]))}
${eksGroup("secret", [1, 2, "sensitive(437)" as never])}
${aksNodePool("scaled", "D2s", "auto_scaling_enabled = true", "min_count = 1", "max_count = 9")}`;
