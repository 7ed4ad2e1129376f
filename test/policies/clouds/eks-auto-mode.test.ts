import { UNKNOWN } from "../../../testing";
import { compatible, plausible } from "../../support/findings";
import { finds, ofType, passes } from "../../support/table";

const classic = ofType("aws:eks/cluster:Cluster");
const native = ofType("aws-native:eks:Cluster");
const [COMPUTE, BALANCING, STORAGE] = [
  "computeConfig.enabled",
  "kubernetesNetworkConfig.elasticLoadBalancing.enabled",
  "storageConfig.blockStorage.enabled",
];
const auto = (compute = {}, more = {}) => ({
  computeConfig: { enabled: true, ...compute },
  kubernetesNetworkConfig: { elasticLoadBalancing: { enabled: true } },
  storageConfig: { blockStorage: { enabled: true } },
  bootstrapSelfManagedAddons: false,
  ...more,
});

describe("EKS Auto Mode", () => {
  finds(
    "one part left out",
    native(auto({}, { storageConfig: undefined })),
    compatible("autoModePartlyOn", { on: [COMPUTE, BALANCING], off: [STORAGE] }).says(
      "Auto Mode is on in computeConfig.enabled and kubernetesNetworkConfig.elasticLoadBalancing.enabled, but not in storageConfig.blockStorage.enabled. Set storageConfig.blockStorage.enabled to true as well. Turning Auto Mode off instead removes the nodes that it runs. EKS takes all three parts or none, so this fails on create or replace.",
    ),
  );
  finds(
    "compute alone turned off",
    classic(auto({ enabled: false })),
    compatible("autoModePartlyOn", { on: [BALANCING, STORAGE], off: [COMPUTE] }),
  );
  passes("all parts on", classic(auto()));
  passes("all parts off", classic({ computeConfig: { enabled: false } }));
  passes("an unknown part", native(auto({}, { storageConfig: UNKNOWN })));

  finds(
    "a role without pools",
    classic(auto({ nodeRoleArn: "arn:role", nodePools: [] })),
    compatible("nodeRoleWithoutPools").says(
      'computeConfig has a nodeRoleArn and no nodePools. EKS takes both or neither. List "general-purpose" or "system" in computeConfig.nodePools. Or remove the role, if NodePools of your own supply the nodes. Some providers replace a cluster that loses its role, so read the preview.',
    ),
  );
  finds(
    "a role that is yet to be created, without pools",
    classic(auto({ nodeRoleArn: UNKNOWN })),
    compatible("nodeRoleWithoutPools"),
  );
  finds(
    "pools without a role",
    native(auto({ nodePools: ["system"] })),
    compatible("builtInPoolsWithoutRole").says(
      "computeConfig has nodePools and no nodeRoleArn. EKS takes both or neither. Set computeConfig.nodeRoleArn. If the cluster has had a role, give the same one: another replaces the cluster.",
    ),
  );
  passes("both", classic(auto({ nodeRoleArn: UNKNOWN, nodePools: ["system"] })));
  passes("unknown pools", classic(auto({ nodePools: UNKNOWN })));

  const path = "bootstrapSelfManagedAddons";
  finds(
    "add-ons that are bootstrapped",
    native(auto({}, { [path]: true })),
    plausible("autoModeBootstrapsAddons", { path }).says(
      'Auto Mode is on and bootstrapSelfManagedAddons is not false, which EKS refuses on create. A cluster that turned Auto Mode on later keeps its old value. If the cluster exists, add "bootstrapSelfManagedAddons" to its ignoreChanges: a new value replaces it. If the cluster is new, set bootstrapSelfManagedAddons to false.',
    ),
  );
  finds(
    "the same by the aws provider's default",
    classic(auto({}, { [path]: undefined })),
    plausible("autoModeBootstrapsAddons", { path }),
  );
  passes("the switch left out in aws-native", native(auto({}, { [path]: undefined })));
  passes("the switch ignored", classic(auto({}, { [path]: true }), { ignoreChanges: [path] }));
});
