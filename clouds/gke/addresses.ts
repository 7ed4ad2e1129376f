import type { Field } from "../../core/field";
import { knownText, type Links, type Name, type Target } from "../../core/links";
import type { Resource } from "../../core/resource";
import { type Range, rangeAt } from "../address-range";
import { type Demand, describeSmallRange, type Peak, peakOf, shortageOf } from "../addresses";
import { CAN_SCALE, defineCheck, faultOn } from "../check";
import { placeOf } from "./cluster";
import { standardClusters } from "./members";

// What GKE nodes take of the pod range and of their subnetwork.

const DEFAULT_PODS = 110;
const RESERVED_IN_SUBNETWORK = 4;

export const SUBNETWORK: Target = {
  types: ["gcp:compute/subnetwork:Subnetwork"],
  nameOf: (subnetwork) => ({ name: knownText(subnetwork, "name"), scope: [knownText(subnetwork, "region")] }),
};

/** Each pool is judged alone, since the maximums of several often add up to more on purpose. */
export const rangeTooSmall = defineCheck({
  id: "rangeTooSmall",
  policy: CAN_SCALE,
  summary: "A pod range or a subnetwork that cannot hold one pool's maximum, over all its zones",
  *findInStack({ links, once }) {
    for (const [cluster, members] of once(standardClusters)) {
      const subnetwork = subnetworkOf(cluster, links);
      for (const { resource, block, pool, zones } of members) {
        const peak = peakOf(pool, zones);
        const [tightest] = (peak === undefined ? [] : demandsOf(block, peak, cluster, subnetwork))
          .flatMap(([range, demand]) => shortageOf(range, [demand])?.[0] ?? [])
          .toSorted((a, b) => a.fits - b.fits);
        if (tightest !== undefined) yield faultOn(resource, tightest);
      }
    }
  },
  message: describeSmallRange,
});

/** A cluster and its subnetwork are in one region. */
function subnetworkOf(cluster: Resource, links: Links): Resource | undefined {
  const region = placeOf(cluster).address.location?.replace(/-[a-z]$/, "");
  const parse = (text: string): Name => ({ name: text.split("/").at(-1), scope: [region] });
  return links.follow(cluster, cluster.inputs.at("subnetwork"), SUBNETWORK, parse);
}

/** Each range that a pool draws on, with what it takes. A range that more can be added to is left out. */
function demandsOf(
  block: Field,
  peak: Peak,
  cluster: Resource,
  subnetwork: Resource | undefined,
): [Range, Demand][] {
  const [policy, own] = [cluster.inputs.at("ipAllocationPolicy"), block.at("networkConfig")];
  const hasMoreSubnets =
    isGiven(policy.at("additionalIpRangesConfigs")) ||
    policy.at("autoIpamConfig", "enabled").flag !== false ||
    isGiven(own.at("subnetwork"));
  if (hasMoreSubnets) return [];

  const hasOtherPodRanges =
    [policy.at("additionalPodRangesConfig"), own.at("podRange"), own.at("podIpv4CidrBlock")].some(isGiven) ||
    own.at("createPodRange").flag !== false;
  const isPacked = [policy, own].some(
    (each) => each.at("podCidrOverprovisionConfig", "disabled").flag !== false,
  );
  const pods = podsPerNode(block, cluster);
  const podRange = hasOtherPodRanges || isPacked ? undefined : podRangeOf(cluster, subnetwork);
  const nodeRange =
    subnetwork && rangeAt(subnetwork.inputs.at("ipCidrRange"), subnetwork.name, RESERVED_IN_SUBNETWORK);

  const demands: [Range, Demand][] = [];
  // A node gets at least two addresses for each pod, in a block whose size is a power of two.
  if (podRange && pods > 0)
    demands.push([podRange, { ...peak, pods, perNode: 2 ** Math.ceil(Math.log2(2 * pods)) }]);
  if (nodeRange) demands.push([nodeRange, { ...peak, perNode: 1 }]);
  return demands;
}

function podRangeOf({ inputs, name }: Resource, subnetwork: Resource | undefined): Range | undefined {
  const policy = inputs.at("ipAllocationPolicy");
  const rangeName = policy.at("clusterSecondaryRangeName").string;
  if (!rangeName || subnetwork === undefined)
    return rangeAt([policy.at("clusterIpv4CidrBlock"), inputs.at("clusterIpv4Cidr")].find(isGiven), name);
  const secondary = subnetwork.inputs
    .at("secondaryIpRanges")
    .items.find((each) => each.at("rangeName").string === rangeName);
  return rangeAt(secondary?.at("ipCidrRange"), subnetwork.name);
}

/** 0 when it is not known. */
function podsPerNode(block: Field, { inputs }: Resource): number {
  const given = [
    block.at("maxPodsPerNode"),
    block.at("maxPodsConstraint", "maxPodsPerNode"),
    inputs.at("defaultMaxPodsPerNode"),
    inputs.at("defaultMaxPodsConstraint", "maxPodsPerNode"),
  ].find(({ isAbsent }) => !isAbsent);
  return given === undefined ? DEFAULT_PODS : (given.number ?? 0);
}

function isGiven({ isUnknown, string, items, keys }: Field): boolean {
  return isUnknown || Boolean(string) || items.length + keys.length > 0;
}
