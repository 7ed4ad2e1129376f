import { safe } from "../../core/fix";
import { FOR_ONE_RUN, type TokenInput, useTokenFromEnvironment } from "../../core/provider-settings";
import type { Cloud } from "../cloud";
import { autoScaling } from "./auto-scaling";
import {
  boundOutsideGroup,
  groupNotDiscovered,
  otherClusterDiscovered,
  taggedForOtherCluster,
} from "./autoscaler/discovery";
import { autoscalerSetUp } from "./autoscaler/set-up";
import { templateTagsMissing, templateTagsOnManagedGroup } from "./autoscaler/template-tags";
import { cloudFormation } from "./cloudformation";
import { templateGaps } from "./cloudformation-template";
import { eksGroups } from "./eks";
import { eksClusters } from "./eks-cluster";
import { eksPackage } from "./eks-package";
import { unknownEksRelease } from "./eks-zeros";
import { TEMPLATE_TYPES } from "./launch-template";
import { CAPACITY_PROVIDERS, countBesideOtherScaler, SCALING_POLICIES } from "./scalers";
import { scalingTargets } from "./scaling-targets";
import { schedules } from "./schedules";
import { ADD_ONS, everyPoolTainted, FARGATE_PROFILES, noNodeForDns } from "./system-pods";
import { terraform } from "./terraform";

const SESSION_TOKEN: TokenInput = {
  kind: "aws-session",
  is: "a session token, which expires within hours",
  advice: [
    useTokenFromEnvironment(
      "accessKey, secretKey and token",
      "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN",
    ),
    safe(
      "assumeRoleInProvider",
      "If the keys come from assuming a role, have the provider assume it, with assumeRoles or assumeRole.",
    ),
  ],
};
const WEB_IDENTITY: TokenInput = {
  kind: "aws-web-identity",
  is: FOR_ONE_RUN,
  advice: safe(
    "useTokenFile",
    "Remove webIdentityToken, and set webIdentityTokenFile to a relative path at which each run writes a fresh file.",
  ),
};

export const aws: Cloud = {
  name: "AWS",
  kinds: {
    ...eksPackage,
    ...eksGroups,
    ...eksClusters,
    ...autoScaling,
    ...schedules,
    ...cloudFormation,
    ...scalingTargets,
    ...autoscalerSetUp,
  },
  stackChecks: [
    countBesideOtherScaler,
    boundOutsideGroup,
    groupNotDiscovered,
    taggedForOtherCluster,
    otherClusterDiscovered,
    templateTagsMissing,
    templateTagsOnManagedGroup,
    everyPoolTainted,
    noNodeForDns,
  ],
  relatedTypes: [
    ...SCALING_POLICIES,
    ...CAPACITY_PROVIDERS,
    ...TEMPLATE_TYPES,
    ...ADD_ONS,
    ...FARGATE_PROFILES,
  ],
  gaps: { ...templateGaps, unknownEksRelease },
  providers: {
    "pulumi:providers:aws": {
      paths: [
        "customCaBundle",
        "sharedConfigFiles",
        "sharedCredentialsFile",
        "sharedCredentialsFiles",
        "assumeRoleWithWebIdentity.webIdentityTokenFile",
      ],
      tokens: { token: SESSION_TOKEN, "assumeRoleWithWebIdentity.webIdentityToken": WEB_IDENTITY },
    },
    "pulumi:providers:aws-native": { tokens: { token: SESSION_TOKEN } },
  },
  terraform,
  callbackTypes: ["aws:lambda/function:Function"],
};
