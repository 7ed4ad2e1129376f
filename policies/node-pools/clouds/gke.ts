import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import type { Remark } from "../../core/rule";
import { quote } from "../../core/text";
import type { GkeAddress, Limits, NodePool } from "../node-pool";
import { type Cloud, conflict, doubt, sizesAt, type Surroundings } from "../reader";
import { describe, isPositive, sizeAt } from "../size";
import { poolRemarks, readPool, type Setting, zonesIn } from "./gke-pool";

const MULTI_CLOUD: Limits = { cloud: "GKE Multi-Cloud", lowest: { min: 1, max: 1 } };
const DEFAULT_POOL: Limits = { cloud: "GKE" };
const CLUSTER_ID = /^projects\/([^/]+)\/(?:locations|zones)\/([^/]+)\/clusters\/([^/]+)$/;
const ZONE = /\d-[a-z]$/;

interface Cluster {
  readonly isAutopilot: boolean;
  readonly zones: number | undefined;
}

/** By project, location and name. */
class Clusters extends Map<string, Cluster> {}

export const gke: Cloud = {
  "gcp:container/cluster:Cluster": readCluster,
  "gcp:container/nodePool:NodePool": readSeparatePool,
  "gcp:container/awsNodePool:AwsNodePool": readMultiCloudPool,
  "gcp:container/azureNodePool:AzureNodePool": readMultiCloudPool,
  "google-native:container:Cluster": readCluster,
  "google-native:container:NodePool": readSeparatePool,
};

function readMultiCloudPool({ props }: Resource): NodePool[] {
  return [
    {
      key: "",
      limits: MULTI_CLOUD,
      ...sizesAt(props.at("autoscaling"), "minNodeCount", undefined, "maxNodeCount"),
    },
  ];
}

function* readSeparatePool(resource: Resource, { memory }: Surroundings): Iterable<NodePool | Remark> {
  const { props } = resource;
  const place = placeOf(resource, props.at(isNative(resource) ? "clusterId" : "cluster"));
  const cluster = place.awaitsCreation ? undefined : memory(Clusters).get(keyOf(place.address));
  if (cluster?.isAutopilot) {
    yield conflict(
      `The cluster ${quote(place.address.cluster ?? "")} is an Autopilot cluster, which takes no node pools. Remove the pool.`,
    );
  }
  const clusterZones = cluster === undefined ? zonesOfLocation(place.address) : cluster.zones;
  yield* poolWithRemarks(props, { ...place, isInline: false, clusterZones, ignoresNodeCount: false });
}

function* readCluster(resource: Resource, { memory }: Surroundings): Iterable<NodePool | Remark> {
  const { props } = resource;
  const place = placeOf(resource, props.at("name"));
  const autopilot = isNative(resource) ? props.at("autopilot", "enabled") : props.at("enableAutopilot");
  const clusterZones = zonesOfCluster(resource, place.address);
  if (!place.awaitsCreation && place.address.cluster !== undefined) {
    memory(Clusters).set(keyOf(place.address), { isAutopilot: autopilot.flag === true, zones: clusterZones });
  }

  const ignoresNodeCount = props.at("ignoreNodeCountChanges").flag !== false;
  const pools = props.at("nodePools");
  for (const pool of pools.items) {
    if (pool.isObject)
      yield* poolWithRemarks(pool, { ...place, isInline: true, clusterZones, ignoresNodeCount });
  }
  if (pools.items.length > 0) yield* besideInlinePools(props, autopilot, isNative(resource));
  else if (autopilot.flag === false && !pools.isUnknown) yield* defaultPool(props);
}

function poolWithRemarks(field: Field, setting: Setting): (NodePool | Remark)[] {
  const pool = readPool(field, setting);
  return [pool, ...poolRemarks(field, pool, setting)];
}

function* besideInlinePools(props: Field, autopilot: Field, isNative: boolean): Iterable<Remark> {
  const initial = sizeAt(props.at("initialNodeCount"));
  const nodeConfig = props.at("nodeConfig");
  const pools = props.at("nodePools");
  const failure = "GKE refuses both together, so this fails on create or replace.";
  if (autopilot.flag === true && !isNative) {
    yield conflict(`${autopilot.path} is set, and Autopilot takes no node pools. Remove nodePools.`, pools);
  }
  if (isPositive(initial)) {
    const fix = "Remove initialNodeCount. Do not edit it: a new value replaces the cluster.";
    yield conflict(`${describe(initial)}, and the cluster has nodePools. ${failure} ${fix}`, initial, pools);
  }
  if (nodeConfig.keys.length > 0) {
    const fix = "Remove the cluster's nodeConfig: each pool has its own.";
    yield conflict(`The cluster has both nodeConfig and nodePools. ${failure} ${fix}`, nodeConfig, pools);
  }
}

function* defaultPool(props: Field): Iterable<NodePool | Remark> {
  const desired = sizeAt(props.at("initialNodeCount"));
  if (desired === undefined || desired.value === 0) {
    yield doubt(
      "The cluster has no nodePools and no initialNodeCount above 0, which GKE may refuse on create, even with " +
        "removeDefaultNodePool. Set initialNodeCount to 1 on a new cluster only: on one that exists, a new value replaces it.",
    );
  }
  if (desired !== undefined) yield { key: undefined, limits: DEFAULT_POOL, desired };
}

function isNative({ type }: Resource): boolean {
  return type.startsWith("google-native:");
}

/** A full cluster id overrides the resource's project and location, and those override the provider's. */
function placeOf(
  resource: Resource,
  cluster: Field,
): Pick<Setting, "isNative" | "address" | "awaitsCreation"> {
  const { props, provider } = resource;
  const [, project, location, name] = CLUSTER_ID.exec(cluster.string ?? "") ?? [];
  if (name !== undefined) {
    return {
      isNative: isNative(resource),
      address: { project, location, cluster: name },
      awaitsCreation: false,
    };
  }
  const firstGiven = (...fields: (Field | undefined)[]): Field | undefined =>
    fields.find((field) => field?.isAbsent === false);
  const parts = [
    firstGiven(props.at("project"), provider?.props.at("project")),
    firstGiven(props.at("location"), provider?.props.at("zone"), provider?.props.at("region")),
    cluster,
  ];
  return {
    isNative: isNative(resource),
    address: { project: parts[0]?.string, location: parts[1]?.string, cluster: cluster.string },
    awaitsCreation: parts.some((part) => part?.isUnknown),
  };
}

function keyOf({ project, location, cluster }: GkeAddress): string {
  return [project, location, cluster].join("/");
}

/** How many zones a region gives is Google's choice. */
function zonesOfLocation({ location }: GkeAddress): number | undefined {
  return ZONE.test(location ?? "") ? 1 : undefined;
}

/** In gcp, a zonal cluster lists only the zones beside its own. */
function zonesOfCluster(resource: Resource, address: GkeAddress): number | undefined {
  const own = zonesOfLocation(address);
  if (isNative(resource)) return zonesIn(resource.props.at("locations"), own);
  const listed = resource.props.at("nodeLocations");
  const others = zonesIn(listed, own === undefined ? undefined : 0);
  return others === undefined ? undefined : others + (own ?? 0);
}
