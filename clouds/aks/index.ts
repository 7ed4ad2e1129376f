import { FOR_ONE_RUN, useTokenFromEnvironment } from "../../core/provider-settings";
import type { Cloud, Kind } from "../cloud";
import { rollingOver } from "../edit-parts";
import { nameChecks } from "../names";
import { minorSkipped, versionSkew } from "../versions";
import { podRangeTooSmall, rangeTooSmall } from "./addresses";
import {
  autoscalingOnAvailabilitySet,
  boundsMissing,
  boundsWithoutAutoscaling,
  inlineBesideProvisioning,
  noMaximum,
  noSystemPool,
  separateBesideProvisioning,
  spotSettingsWithoutSpot,
  unfitForSystem,
} from "./checks";
import { countBesideAutoscaler, noMaximumInUpdate, noTemporaryName, rolls } from "./edits";
import { SUBNET } from "./members";
import { AKS_NAMES } from "./names";
import { INLINE_EDITS } from "./native-edits";
import { CLUSTER, machines, NATIVE_CLUSTER, NATIVE_POOL, POOL, readPools } from "./pool";
import { AKS_VERSIONS, surgeOnSpot, unavailableNotAllowed } from "./upgrades";

const OF_EVERY_POOL = [versionSkew(AKS_VERSIONS), ...nameChecks(AKS_NAMES)];
const skipsMinor = minorSkipped(AKS_VERSIONS);
const NATIVE_CHECKS = [
  boundsWithoutAutoscaling,
  unfitForSystem,
  surgeOnSpot,
  autoscalingOnAvailabilitySet,
  ...OF_EVERY_POOL,
];
const NATIVE: Kind = { read: readPools, machines, rolls: rollingOver("orchestratorVersion") };

const TOKENS = {
  oidcToken: {
    kind: "azure-oidc",
    is: FOR_ONE_RUN,
    advice: useTokenFromEnvironment("oidcToken", "ARM_OIDC_TOKEN"),
  },
  oidcRequestToken: {
    kind: "azure-oidc-request",
    is: "a token that ends with its CI job",
    advice: useTokenFromEnvironment(
      "oidcRequestToken and oidcRequestUrl",
      "ACTIONS_ID_TOKEN_REQUEST_TOKEN and ACTIONS_ID_TOKEN_REQUEST_URL",
    ),
  },
};

export const aks: Cloud = {
  name: "AKS",
  kinds: {
    [CLUSTER]: {
      read: readPools,
      machines,
      checks: [
        boundsWithoutAutoscaling,
        boundsMissing,
        autoscalingOnAvailabilitySet,
        podRangeTooSmall,
        inlineBesideProvisioning,
        noTemporaryName,
        countBesideAutoscaler,
        ...OF_EVERY_POOL,
        skipsMinor,
      ],
      poolsAt: ["defaultNodePool"],
      identity: ["name", "resourceGroupName"],
      forces: /^defaultNodePool\.(name|gpuInstance)$/,
      rolls,
    },
    [POOL]: {
      read: readPools,
      machines,
      checks: [
        boundsWithoutAutoscaling,
        unfitForSystem,
        spotSettingsWithoutSpot,
        surgeOnSpot,
        noMaximum,
        unavailableNotAllowed,
        noTemporaryName,
        noMaximumInUpdate,
        ...OF_EVERY_POOL,
      ],
      identity: ["name", "kubernetesClusterId"],
      cluster: "kubernetesClusterId",
      rolls,
    },
    [NATIVE_POOL]: {
      ...NATIVE,
      checks: [...NATIVE_CHECKS, unavailableNotAllowed],
      identity: ["agentPoolName", "resourceName", "resourceGroupName"],
      cluster: "resourceName",
    },
    [NATIVE_CLUSTER]: {
      ...NATIVE,
      checks: [
        ...NATIVE_CHECKS,
        podRangeTooSmall,
        noSystemPool,
        unavailableNotAllowed,
        inlineBesideProvisioning,
        skipsMinor,
        ...INLINE_EDITS,
      ],
      poolsAt: ["agentPoolProfiles"],
      identity: ["resourceName", "resourceGroupName"],
    },
  },
  stackChecks: [rangeTooSmall, separateBesideProvisioning],
  relatedTypes: SUBNET.types,
  terraform: {
    twins: {
      azurerm_kubernetes_cluster: CLUSTER,
      azurerm_kubernetes_cluster_node_pool: POOL,
      azurerm_subnet: "azure:network/subnet:Subnet",
    },
    packages: /azure|aks/,
    distinct: ["azurerm_kubernetes_cluster_node_pool"],
    providers: { azurerm: "pulumi:providers:azure" },
    computed: ["node_count", "orchestrator_version", "kubernetes_version", "upgrade_settings"],
    counts: ["node_count"],
    switches: ["auto_scaling_enabled", "enable_auto_scaling"],
  },
  providers: {
    "pulumi:providers:azure": {
      paths: ["clientCertificatePath", "clientIdFilePath", "clientSecretFilePath", "oidcTokenFilePath"],
      tokens: TOKENS,
    },
    "pulumi:providers:azure-native": {
      paths: ["clientCertificatePath", "oidcTokenFilePath"],
      tokens: TOKENS,
    },
  },
};
