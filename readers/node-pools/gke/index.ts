import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { type Cloud, type Kind, sizesAt } from "../cloud";
import type { Limits, NodePool } from "../node-pool";
import { sizeUnless } from "../size";
import { CLUSTER_CHECKS, POOL_CHECKS } from "./checks";
import {
  autoProvisioningOf,
  clusterOf,
  hasDefaultPool,
  isNative,
  mayHaveCluster,
  placeOf,
  zonesOfCluster,
  zonesOfLocation,
} from "./cluster";
import { fixedAtCreation, readPool } from "./pool";

const MULTI_CLOUD: Limits = { cloud: "GKE Multi-Cloud", lowest: { min: 1, max: 1 } };
const DEFAULT_POOL: Limits = { cloud: "GKE", lowest: { desired: 1 } };
/** Beside inline pools or Autopilot, the cluster's own count makes no pool. */
const UNUSED_COUNT: Limits = { cloud: "GKE", isAuxiliary: true };
const RESOURCE_LIMIT: Limits = { cloud: "GKE", isAuxiliary: true };

const CLUSTER: Kind = { read: readCluster, ...CLUSTER_CHECKS };
const POOL: Kind = { read: readSeparatePool, ...POOL_CHECKS };
const MULTI_CLOUD_POOL: Kind = {
  read: ({ inputs }) => [
    {
      key: "",
      limits: MULTI_CLOUD,
      ...sizesAt(inputs.at("autoscaling"), "minNodeCount", undefined, "maxNodeCount"),
    },
  ],
};

export const gke: Cloud = {
  "gcp:container/cluster:Cluster": CLUSTER,
  "gcp:container/nodePool:NodePool": POOL,
  "gcp:container/awsNodePool:AwsNodePool": MULTI_CLOUD_POOL,
  "gcp:container/azureNodePool:AzureNodePool": MULTI_CLOUD_POOL,
  "google-native:container:Cluster": CLUSTER,
  "google-native:container:NodePool": POOL,
};

function readSeparatePool(resource: Resource, context: ReaderContext): NodePool[] {
  const place = placeOf(resource);
  const cluster = clusterOf(resource, context);
  // A cluster that cannot be told yet may have more zones than its own.
  const usualZones = mayHaveCluster(resource, context) ? undefined : zonesOfLocation(place.address);
  const clusterZones = cluster === undefined ? usualZones : zonesOfCluster(cluster);
  return [readPool(resource.inputs, { ...place, isInline: false, clusterZones, ignoresNodeCount: false })];
}

function* readCluster(resource: Resource): Iterable<NodePool> {
  const { inputs } = resource;
  const zones = zonesOfCluster(resource);
  const ignoresNodeCount = inputs.at("ignoreNodeCountChanges").flag !== false;
  const setting = { ...placeOf(resource), isInline: true, clusterZones: zones, ignoresNodeCount };
  const isRemoved = !isNative(resource) && inputs.at("removeDefaultNodePool").flag !== false;
  for (const field of inputs.at("nodePools").items.filter(({ isObject }) => isObject)) {
    const pool = readPool(field, setting);
    yield { ...pool, isRemoved: isRemoved && pool.key === "default-pool" };
  }

  const desired = fixedAtCreation(sizeUnless(0, inputs.at("initialNodeCount")), "cluster");
  if (desired !== undefined) {
    const limits = hasDefaultPool(resource) ? DEFAULT_POOL : UNUSED_COUNT;
    yield { key: undefined, limits, autoscaling: false, desired, isPerZone: true, zones, isRemoved };
  }
  for (const limit of autoProvisioningOf(resource)?.block.at("resourceLimits").items ?? [])
    yield { key: undefined, limits: RESOURCE_LIMIT, ...sizesAt(limit, "minimum", undefined, "maximum") };
}
