import type { Field } from "../../core/field";
import { type Machines, textsAt } from "../machines";
import type { Address, NodePool, Traits } from "../pool";
import { defaultSize, isKnown, type Size, sizeAt, sizeUnless } from "../size";
import { autoscaleCommand, resizeCommand } from "./gcloud";

// One GKE pool, whether a resource of its own, inline in a cluster, or in a reply from the API.

const PER_ZONE: Traits = {
  cloud: "GKE",
  lowest: { max: 1 },
  quota: { nodes: 1000, name: "GKE's limit of 1,000 nodes in each zone of a pool" },
  aboveMax: "exceeded",
  pinnedCount: "resizesAfterRefresh",
  resizeCommand,
  autoscaleCommand,
};
const TOTAL: Partial<Traits> = { quota: { nodes: 15000, name: "GKE's limit of 15,000 nodes in a cluster" } };
/** The outputs of google-native do not show how many nodes run. */
const IN_GCP: Partial<Traits> = { sendsCount: "whenChanged", zonesAt: "nodeLocations" };

/** What a pool has from its cluster, its provider and the resource that holds it. */
export interface Surroundings {
  /** The API and google-native have `autoscaling.enabled`. In gcp the block's presence is the switch. */
  readonly isNative: boolean;
  readonly isInline: boolean;
  readonly address: Address;
  readonly awaitsCreation: boolean;
  readonly clusterZones?: number;
  readonly ignoresNodeCount: boolean;
}

export function readPool(pool: Field, surroundings: Surroundings): NodePool {
  const { isNative, isInline, awaitsCreation } = surroundings;
  const block = pool.at("autoscaling");
  const autoscaling = switchOf(block, isNative);
  const initial = pool.at("initialNodeCount");
  const nodeCount = pool.at("nodeCount");
  const countIsRead = !surroundings.ignoresNodeCount && pool.at("ignoreNodeCountChanges").flag === false;
  const name = pool.at("name");
  const initialCount = fixedAtCreation(sizeAt(initial), isInline ? "cluster" : "pool");
  const bounds = autoscaling ? boundsOf(block) : {};
  // With ignoreNodeCountChanges, the provider neither reads the count nor sends it.
  const count = countIsRead && !isNative && !nodeCount.isAbsent ? "nodeCount" : undefined;

  return {
    key: isInline ? name.string : "",
    traits: { ...PER_ZONE, ...(bounds.hasTotalBounds && TOTAL), ...(!isNative && IN_GCP), count },
    block: pool,
    autoscaling,
    ignoresAutoscaling: block.at("enabled").isIgnored,
    ...bounds,
    desired:
      sizeUnless(0, nodeCount) ?? initialCount ?? sizeAt(nodeCount) ?? defaultSize(initial, 0, "the default"),
    pinned: countIsRead ? sizeAt(nodeCount) : undefined,
    isPerZone: true,
    zones: zonesIn(pool.at(isNative ? "locations" : "nodeLocations"), surroundings.clusterZones),
    initialCount,
    isInline,
    runningZones: pool.at("instanceGroupUrls").items.length,
    address: { ...surroundings.address, pool: name.string },
    awaitsCreation: awaitsCreation || name.isUnknown,
  };
}

export function fixedAtCreation(count: Size | undefined, replaces: Size["replaces"]): Size | undefined {
  return count && { ...count, replaces };
}

export function zonesIn(list: Field, otherwise: number | undefined): number | undefined {
  if (list.isUnknown) return undefined;
  return list.items.length > 0 ? list.items.length : otherwise;
}

export function switchOf(block: Field, isNative: boolean): boolean | undefined {
  if (isNative) return block.at("enabled").flag;
  if (block.isAbsent) return false;
  // An empty block is on for recent providers, and off for earlier ones.
  return block.keys.length > 0 ? true : undefined;
}

/** The provider sends all four bounds, the unused ones as 0, so 0 means unset. */
export function givenBounds(block: Field): Record<"min" | "max" | "totalMin" | "totalMax", Size | undefined> {
  return {
    min: sizeUnless(0, block.at("minNodeCount")),
    max: sizeUnless(0, block.at("maxNodeCount")),
    totalMin: sizeUnless(0, block.at("totalMinNodeCount")),
    totalMax: sizeUnless(0, block.at("totalMaxNodeCount")),
  };
}

function boundsOf(block: Field): Partial<NodePool> {
  const { max, totalMin, totalMax } = givenBounds(block);
  // An unknown maximum may turn out to be 0, so a known one of the other kind decides.
  const hasTotalBounds =
    max === undefined ? (totalMax ?? totalMin) !== undefined : !isKnown(max) && isKnown(totalMax);
  const bound = (perZone: string, total: string): Size => {
    const field = block.at(hasTotalBounds ? total : perZone);
    return sizeAt(field) ?? defaultSize(field, 0, "the default");
  };
  return {
    hasTotalBounds,
    min: bound("minNodeCount", "totalMinNodeCount"),
    max: bound("maxNodeCount", "totalMaxNodeCount"),
  };
}

/** A default pool has its settings on the cluster itself. */
export function machines(block: Field): Machines {
  const config = block.at(block.at("config").isAbsent ? "nodeConfig" : "config");
  const switches = ["spot", "preemptible"].map((key) => config.at(key).flag);
  return {
    instanceTypes: textsAt(config.at("machineType")),
    isSpot: switches.includes(true) || (switches.includes(undefined) ? undefined : false),
    version: block.at("version").string ?? block.at("nodeVersion").string,
  };
}
