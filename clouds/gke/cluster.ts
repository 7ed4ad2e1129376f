import type { Field } from "../../core/field";
import { knownText, type Name, type Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import type { Address } from "../pool";
import { type Surroundings, zonesIn } from "./pool";

// Where a GKE cluster is, and what its pools have from it.

const CLUSTER_TYPE = /^(gcp:container\/cluster|google-native:container(\/\w+)?):Cluster$/;
const CLUSTER_ID = /^projects\/([^/]+)\/(?:locations|zones)\/([^/]+)\/clusters\/([^/]+)$/;
const ZONE = /\d-[a-z]$/;

export const CLUSTER: Target = {
  types: ["gcp:container/cluster:Cluster", "google-native:container:Cluster"],
  nameOf: (cluster) => ({ name: knownText(cluster, "name"), scope: scopeOf(cluster) }),
};

const UNPLACED: Target = {
  ...CLUSTER,
  nameOf: (cluster) => ({ name: placeOf(cluster).awaitsCreation ? "" : undefined }),
};

/** Whether a pool that has no cluster in the stack may yet turn out to have one. */
export function mayHaveCluster(pool: Resource, { links }: ReaderContext): boolean {
  return placeOf(pool).awaitsCreation || links.allNamed(UNPLACED, "").length > 0;
}

/** The cluster of a separate pool, if the stack declares it and there is no doubt which it is. */
export function clusterOf(pool: Resource, { links }: ReaderContext): Resource | undefined {
  const [project, location, cluster] = partsOfAddress(pool);
  const name = { name: cluster ?? undefined, scope: [project, location] };
  return links.follow(pool, clusterFieldOf(pool), CLUSTER, () => name);
}

export function clusterOrSelf(resource: Resource, context: ReaderContext): Resource | undefined {
  return isCluster(resource) ? resource : clusterOf(resource, context);
}

export function isCluster({ type }: Resource): boolean {
  return CLUSTER_TYPE.test(type);
}

export function isNative({ type }: Resource): boolean {
  return type.startsWith("google-native:");
}

export function autopilotOf(cluster: Resource): Field {
  return isNative(cluster) ? cluster.inputs.at("autopilot", "enabled") : cluster.inputs.at("enableAutopilot");
}

export function hasDefaultPool(cluster: Resource): boolean {
  const pools = cluster.inputs.at("nodePools");
  return pools.items.length === 0 && !pools.isUnknown && autopilotOf(cluster).flag === false;
}

/** Undefined unless it is on, in a Standard cluster. */
export function autoProvisioningOf(cluster: Resource): { block: Field; toggle: Field } | undefined {
  const [block, toggle] = [provisioningBlockOf(cluster), provisioningSwitchOf(cluster)];
  return autopilotOf(cluster).flag === false && toggle.flag === true ? { block, toggle } : undefined;
}

export function provisioningSwitchOf(cluster: Resource): Field {
  return provisioningBlockOf(cluster).at(isNative(cluster) ? "enableNodeAutoprovisioning" : "enabled");
}

function provisioningBlockOf(cluster: Resource): Field {
  return cluster.inputs.at(isNative(cluster) ? "autoscaling" : "clusterAutoscaling");
}

export function placeOf(resource: Resource): Pick<Surroundings, "isNative" | "address" | "awaitsCreation"> {
  const parts = partsOfAddress(resource);
  const [project, location, cluster] = parts.map((part) => part ?? undefined);
  return {
    isNative: isNative(resource),
    address: { project, location, cluster },
    awaitsCreation: parts.includes(null),
  };
}

function scopeOf(resource: Resource): Name["scope"] {
  return partsOfAddress(resource).slice(0, 2);
}

function clusterFieldOf(resource: Resource): Field {
  return resource.inputs.at(isCluster(resource) ? "name" : isNative(resource) ? "clusterId" : "cluster");
}

/** A full cluster id overrides the resource's project and location, and those override the provider's. */
function partsOfAddress(resource: Resource): NonNullable<Name["scope"]> {
  const { inputs, provider } = resource;
  const cluster = clusterFieldOf(resource);
  const inId = CLUSTER_ID.exec(cluster.string ?? "")?.slice(1);
  const firstGiven = (...fields: (Field | undefined)[]): string | null | undefined => {
    const field = fields.find((each) => each?.isAbsent === false);
    return field?.isUnknown ? null : field?.string;
  };
  return (
    inId ?? [
      firstGiven(inputs.at("project"), provider?.inputs.at("project")),
      firstGiven(inputs.at("location"), provider?.inputs.at("zone"), provider?.inputs.at("region")),
      firstGiven(cluster),
    ]
  );
}

/** How many zones a region gives is Google's choice. */
export function zonesOfLocation({ location }: Address): number | undefined {
  return ZONE.test(location ?? "") ? 1 : undefined;
}

/** In gcp, a zonal cluster lists only the zones beside its own. */
export function zonesOfCluster(cluster: Resource): number | undefined {
  const own = zonesOfLocation(placeOf(cluster).address);
  if (isNative(cluster)) return zonesIn(cluster.inputs.at("locations"), own);
  const others = zonesIn(cluster.inputs.at("nodeLocations"), own === undefined ? undefined : 0);
  return others === undefined ? undefined : others + (own ?? 0);
}
