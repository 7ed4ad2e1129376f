import type { Naming } from "../names";
import { CLUSTER, clusterOrSelf, isCluster, placeOf } from "./cluster";
import { POOLS } from "./members";
import { hasWrittenPools } from "./written";

/** As the API's error gives it. */
const rule = {
  pattern: /^[a-z]([-a-z\d]{0,38}[a-z\d])?$/,
  words: "at most 40 lower-case letters, digits and hyphens, with a letter first and no hyphen last",
};

export const GKE_NAMES: Naming = {
  cloud: "GKE",
  types: [...CLUSTER.types, ...POOLS],
  hasInlinePools: true,
  namesOf(resource) {
    // An imported cluster also lists the pools that are resources of their own.
    const inline = hasWrittenPools(resource) ? resource.inputs.at("nodePools").items : [];
    return (isCluster(resource) ? inline : [resource.inputs]).map((block) => ({
      name: block.at("name"),
      rule,
    }));
  },
  clusterOf(resource, context) {
    const { address, awaitsCreation } = placeOf(resource);
    const named =
      awaitsCreation || !address.cluster ? undefined : JSON.stringify([address, resource.provider?.name]);
    return clusterOrSelf(resource, context) ?? named;
  },
};
