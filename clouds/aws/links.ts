import type { Field } from "../../core/field";
import { knownText, type Links, type Target } from "../../core/links";
import type { Resource } from "../../core/resource";

// How one resource of AWS names another. A name holds in one region.

/** An EKS cluster: its resource if the stack declares it, and else its name. */
export type ClusterKey = Resource | string;

export const EKS_CLUSTER = inRegion(["aws:eks/cluster:Cluster", "aws-native:eks:Cluster"], (cluster) =>
  knownText(cluster, "name"),
);

export function inRegion(
  types: readonly string[],
  nameOf: (resource: Resource) => string | undefined,
): Target {
  return { types, nameOf: (resource) => ({ name: nameOf(resource), scope: [regionOf(resource)] }) };
}

export function regionOf({ inputs, provider }: Resource): string | undefined {
  return inputs.at("region").string ?? provider?.inputs.at("region").string;
}

export function follow(from: Resource, field: Field, target: Target, links: Links): Resource | undefined {
  return links.follow(from, field, target, (text) => ({
    name: text.split("/").at(-1),
    scope: [regionOf(from)],
  }));
}

export function clusterAt(from: Resource, name: Field, links: Links): ClusterKey | undefined {
  return follow(from, name, EKS_CLUSTER, links) ?? name.string;
}
