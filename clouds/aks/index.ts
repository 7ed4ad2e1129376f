import { FOR_ONE_RUN, useTokenFromEnvironment } from "../../core/provider-settings";
import type { Cloud, Kind } from "../cloud";
import { rollingOver } from "../edit-parts";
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
import { CLUSTER, machines, NATIVE_CLUSTER, NATIVE_POOL, POOL, readPools } from "./pool";
import { surgeOnSpot, unavailableNotAllowed } from "./upgrades";

const NATIVE_CHECKS = [boundsWithoutAutoscaling, unfitForSystem, surgeOnSpot, autoscalingOnAvailabilitySet];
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
      ],
      poolsAt: ["agentPoolProfiles"],
      identity: ["resourceName", "resourceGroupName"],
    },
  },
  stackChecks: [rangeTooSmall, separateBesideProvisioning],
  relatedTypes: SUBNET.types,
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
