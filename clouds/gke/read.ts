import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { type NodePool, sizesAt, type Traits } from "../pool";
import { sizeUnless } from "../size";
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

const DEFAULT_POOL: Traits = { cloud: "GKE", lowest: { desired: 1 } };
/** Beside inline pools or Autopilot, the cluster's own count makes no pool. */
const UNUSED_COUNT: Traits = { cloud: "GKE", isAuxiliary: true };
const RESOURCE_LIMIT: Traits = { cloud: "GKE", isAuxiliary: true };

export function readSeparatePool(resource: Resource, context: ReaderContext): NodePool[] {
  const place = placeOf(resource);
  const cluster = clusterOf(resource, context);
  // A cluster that cannot be told yet may have more zones than its own.
  const usualZones = mayHaveCluster(resource, context) ? undefined : zonesOfLocation(place.address);
  const clusterZones = cluster === undefined ? usualZones : zonesOfCluster(cluster);
  return [readPool(resource.inputs, { ...place, isInline: false, clusterZones, ignoresNodeCount: false })];
}

export function* readCluster(resource: Resource): Iterable<NodePool> {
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
    const traits = hasDefaultPool(resource) ? DEFAULT_POOL : UNUSED_COUNT;
    yield { key: undefined, traits, autoscaling: false, desired, isPerZone: true, zones, isRemoved };
  }
  for (const limit of autoProvisioningOf(resource)?.block.at("resourceLimits").items ?? [])
    yield { key: undefined, traits: RESOURCE_LIMIT, ...sizesAt(limit, "minimum", undefined, "maximum") };
}
