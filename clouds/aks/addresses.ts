import type { Field } from "../../core/field";
import { grouped } from "../../core/groups";
import type { Resource } from "../../core/resource";
import { type Range, soleRange } from "../address-range";
import {
  type Demand,
  describeShortage,
  describeSmallRange,
  fitsUntilUpgrade,
  peakOf,
  type Shortage,
  shortageOf,
} from "../addresses";
import { CAN_SCALE, COMPATIBLE, defineCheck, type Fault, fault, faultOn } from "../check";
import type { NodePool } from "../pool";
import { aksClusters, type Member, parseId, SUBNET } from "./members";
import { readPools, says } from "./pool";
import { surgeOf } from "./upgrades";

// What AKS nodes take of the pod range and of their subnet.

/** A /24. */
const POD_ADDRESSES_PER_NODE = 256;
const DEFAULT_PODS = 30;
const RESERVED_IN_SUBNET = 5;

type PlacedDemand = Demand & { readonly on: Resource };

export const podRangeTooSmall = defineCheck({
  id: "podRangeTooSmall",
  policy: COMPATIBLE,
  summary: "Inline pools whose maximums need more blocks of /24 than an overlay network's `podCidr` has",
  find: overfullPodRange,
  message: (shortage) =>
    describeShortage(shortage, "AKS counts every pool's maximum, and refuses the cluster."),
});

export const rangeTooSmall = defineCheck({
  id: "rangeTooSmall",
  policy: CAN_SCALE,
  summary: "A pod range or a subnet that cannot hold every pool's maximum, and the largest surge",
  *findInStack({ links, once }) {
    const inSubnets: (PlacedDemand & { subnet: Resource })[] = [];
    for (const [cluster, members] of once(aksClusters)) {
      // That is reported on the cluster alone, where it can block.
      if (overfullPodRange(cluster, readPools(cluster)).length === 0)
        yield* shortageIn(podRangeOf(cluster), members.flatMap(podRangeDemand));
      for (const member of members) {
        // A pool that names no subnet is put in that of the cluster's first pool.
        const placed = subnetIdAt(member.block, "vnet").isAbsent ? (members[0] ?? member) : member;
        const subnet = links.follow(placed.resource, subnetIdAt(placed.block, "vnet"), SUBNET, parseId);
        const demand = subnet && subnetDemand(member.block, member.pool, cluster);
        if (subnet && demand) inSubnets.push({ ...demand, subnet, on: member.resource });
      }
    }
    for (const [subnet, demands] of grouped(inSubnets, (each) => [each.subnet]))
      yield* shortageIn(subnetRangeOf(subnet), demands);
  },
  message: describeSmallRange,
});

/** With an overlay, AKS refuses a cluster whose pools' maximums do not fit in the pod range. */
function overfullPodRange(cluster: Resource, pools: readonly NodePool[]): Fault<Shortage>[] {
  const range = isOverlay(cluster) ? podRangeOf(cluster) : undefined;
  const demands = pools.flatMap((pool) =>
    podRangeDemand({ resource: cluster, block: pool.block ?? cluster.inputs, pool }),
  );
  const [shortage] = (range && shortageOf(range, demands)) ?? [];
  if (shortage === undefined || fitsUntilUpgrade(shortage)) return [];
  return [
    fault(shortage, cluster.inputs.at("networkProfile", "podCidr"), ...demands.map(({ size }) => size)),
  ];
}

function shortageIn(range: Range | undefined, demands: readonly PlacedDemand[]): Fault<Shortage>[] {
  const [data, largest] = (range && shortageOf(range, demands)) ?? [];
  return data && largest ? [faultOn(largest.on, data)] : [];
}

function isOverlay({ inputs }: Resource): boolean {
  return says(inputs.at("networkProfile", "networkPluginMode"), "overlay");
}

/** Undefined unless the cluster gives each node a block of a range that the program states. */
function podRangeOf(cluster: Resource): Range | undefined {
  const profile = cluster.inputs.at("networkProfile");
  if (!isOverlay(cluster) && !says(profile.at("networkPlugin"), "kubenet")) return undefined;
  return soleRange(profile.at("podCidr"), profile.at("podCidrs"), cluster.name);
}

function subnetRangeOf({ inputs, name }: Resource): Range | undefined {
  return soleRange(inputs.at("addressPrefix"), inputs.at("addressPrefixes"), name, RESERVED_IN_SUBNET);
}

function podRangeDemand({ resource, block, pool }: Member): PlacedDemand[] {
  const peak = peakOf(pool);
  return peak === undefined
    ? []
    : [{ ...peak, perNode: POD_ADDRESSES_PER_NODE, surge: surgeOf(block), on: resource }];
}

/** With Azure CNI, and neither an overlay nor a subnet for pods, a node takes its pods' addresses from its own subnet. */
function subnetDemand(block: Field, pool: NodePool, cluster: Resource): Demand | undefined {
  const peak = peakOf(pool);
  const profile = cluster.inputs.at("networkProfile");
  const [plugin, mode] = [profile.at("networkPlugin"), profile.at("networkPluginMode")];
  const [podSubnet, maxPods] = [subnetIdAt(block, "pod"), block.at("maxPods")];
  if (peak === undefined || plugin.isUnknown || mode.isUnknown) return undefined;
  const demand = { ...peak, perNode: 1, surge: surgeOf(block) };
  if (!says(plugin, "azure") || isOverlay(cluster) || podSubnet.isUnknown || podSubnet.string) return demand;
  const pods = maxPods.isAbsent ? DEFAULT_PODS : (maxPods.number ?? 0);
  return pods > 0 ? { ...demand, perNode: pods + 1, pods } : undefined;
}

/** azure-native spells it with "ID". */
function subnetIdAt(block: Field, of: "vnet" | "pod"): Field {
  const classic = block.at(`${of}SubnetId`);
  return classic.isAbsent ? block.at(`${of}SubnetID`) : classic;
}
