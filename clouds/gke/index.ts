import { safe } from "../../core/fix";
import { FOR_ONE_RUN, useTokenFromEnvironment } from "../../core/provider-settings";
import type { Cloud, Kind } from "../cloud";
import { nameChecks } from "../names";
import { sizesAt, type Traits } from "../pool";
import { minorSkipped, versionSkew } from "../versions";
import { rangeTooSmall, SUBNETWORK } from "./addresses";
import { zonesOfCluster } from "./cluster";
import { CLUSTER_CHECKS, everyPoolTainted, ignoredCountBesidePools, poolOnAutopilot } from "./cluster-checks";
import { clusterLimitTooLow } from "./cluster-limits";
import { deletionProtected, GCP_EDITS } from "./edits";
import { readLivePools } from "./live/live-pools";
import { GKE_NAMES } from "./names";
import { machines } from "./pool";
import { POOL_CHECKS } from "./pool-checks";
import { readCluster, readSeparatePool } from "./read";
import { terraform } from "./terraform";
import { GKE_VERSIONS, noAutoUpgradeOnChannel } from "./upgrades";

const MULTI_CLOUD: Traits = { cloud: "GKE Multi-Cloud", lowest: { min: 1, max: 1 } };
const MULTI_CLOUD_POOL: Kind = {
  read: ({ inputs }) => [
    {
      key: "",
      traits: MULTI_CLOUD,
      ...sizesAt(inputs.at("autoscaling"), "minNodeCount", undefined, "maxNodeCount"),
    },
  ],
};

const OF_EVERY_POOL = [
  ...POOL_CHECKS,
  versionSkew(GKE_VERSIONS),
  noAutoUpgradeOnChannel,
  ...nameChecks(GKE_NAMES),
];
const ANY_CLUSTER = {
  read: readCluster,
  machines,
  checks: [...OF_EVERY_POOL, ...CLUSTER_CHECKS, deletionProtected, minorSkipped(GKE_VERSIONS)],
  poolsAt: ["nodePools", "initialNodeCount", "nodeConfig", "nodeVersion"],
  wholeListAt: "nodePools",
  identity: ["name", "location", "project"],
  initialCountAt: "initialNodeCount",
  zonesOf: zonesOfCluster,
} satisfies Kind;
const ANY_POOL = {
  read: readSeparatePool,
  machines,
  checks: [poolOnAutopilot, ...OF_EVERY_POOL, deletionProtected],
  initialCountAt: "initialNodeCount",
} satisfies Kind;

export const gke: Cloud = {
  name: "GKE",
  kinds: {
    "gcp:container/cluster:Cluster": { ...ANY_CLUSTER, ...GCP_EDITS, ownNodes: "enableAutopilot" },
    "gcp:container/nodePool:NodePool": {
      ...ANY_POOL,
      ...GCP_EDITS,
      cluster: "cluster",
      identity: ["name", "cluster", "location", "project"],
    },
    "gcp:container/awsNodePool:AwsNodePool": MULTI_CLOUD_POOL,
    "gcp:container/azureNodePool:AzureNodePool": MULTI_CLOUD_POOL,
    "google-native:container:Cluster": ANY_CLUSTER,
    "google-native:container:NodePool": {
      ...ANY_POOL,
      cluster: "clusterId",
      identity: ["name", "clusterId", "location", "project"],
    },
  },
  stackChecks: [rangeTooSmall, ignoredCountBesidePools, clusterLimitTooLow, everyPoolTainted],
  relatedTypes: SUBNETWORK.types,
  readLive: readLivePools,
  terraform,
  providers: {
    "pulumi:providers:gcp": {
      paths: ["credentials"],
      takesContents: true,
      tokens: {
        accessToken: {
          kind: "google-access",
          is: "an access token, which usually lasts an hour",
          advice: [
            useTokenFromEnvironment("accessToken", "GOOGLE_OAUTH_ACCESS_TOKEN"),
            safe(
              "impersonateInProvider",
              "If the token is a service account's, name that account in impersonateServiceAccount.",
            ),
          ],
        },
        "externalCredentials.identityToken": {
          kind: "google-identity",
          is: FOR_ONE_RUN,
          advice: useTokenFromEnvironment("externalCredentials", "GOOGLE_APPLICATION_CREDENTIALS"),
        },
      },
    },
  },
};
