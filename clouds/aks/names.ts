import { withoutApiVersion } from "../../core/urn";
import type { Naming } from "../names";
import { blocksOf } from "../pool";
import { clusterOrSelf } from "./members";
import { CLUSTER, NATIVE_POOL, POOL, readPools, says } from "./pool";

// From the API's reference for an agent pool's name.
const LINUX = {
  pattern: /^[a-z][a-z\d]{0,11}$/,
  words: "at most 12 lower-case letters and digits, with a letter first",
};
const WINDOWS = {
  pattern: /^[a-z][a-z\d]{0,5}$/,
  words: "at most 6 lower-case letters and digits, with a letter first, since it runs Windows",
};

export const AKS_NAMES: Naming = {
  cloud: "AKS",
  // An AgentPool with the name of a pool in its ManagedCluster's list manages that pool, and is no second one.
  types: [CLUSTER, POOL, NATIVE_POOL],
  hasInlinePools: true,
  namesOf: (resource) =>
    blocksOf(readPools(resource)).map((block) => ({
      name: block.at(withoutApiVersion(resource.type) === NATIVE_POOL ? "agentPoolName" : "name"),
      rule: says(block.at("osType"), "Windows") ? WINDOWS : LINUX,
    })),
  clusterOf(resource, context) {
    const { inputs, provider } = resource;
    const [name, group] = [inputs.at("resourceName").string, inputs.at("resourceGroupName").string];
    // An id has the subscription. Without one, another provider may be that of another.
    const id =
      inputs.at("kubernetesClusterId").string ??
      (name && group && JSON.stringify([name, group, provider?.name]));
    return clusterOrSelf(resource, context) ?? id?.toLowerCase();
  },
};
