import { withoutApiVersion } from "../../core/urn";
import { aks } from "./aks";
import { autoMode } from "./aws/auto-mode";
import { autoScaling } from "./aws/auto-scaling";
import { cloudFormation } from "./aws/cloudformation";
import { clusterAutoscalerSetUp } from "./aws/cluster-autoscaler";
import { eks } from "./aws/eks";
import { eksComponents } from "./aws/eks-components";
import { scalingTargets } from "./aws/scaling-targets";
import type { Cloud, Kind } from "./cloud";
import { computeEngine } from "./compute-engine";
import { digitalOcean } from "./digitalocean";
import { gke } from "./gke";
import { karpenter } from "./karpenter";
import { linode } from "./linode";
import { scaleway } from "./scaleway";

const CLOUDS: readonly Cloud[] = [
  eksComponents,
  eks,
  autoMode,
  autoScaling,
  cloudFormation,
  scalingTargets,
  clusterAutoscalerSetUp,
  karpenter,
  gke,
  computeEngine,
  aks,
  digitalOcean,
  linode,
  scaleway,
];

const ENTRIES = CLOUDS.flatMap((cloud) => Object.entries(cloud));
const KINDS = new Map(ENTRIES.map(([type, kind]) => [withoutApiVersion(type), kind]));

export const poolTypes: readonly string[] = ENTRIES.map(([type]) => type);

export function kindOf(type: string): Kind | undefined {
  return KINDS.get(withoutApiVersion(type));
}

export function isPoolType(type: string): boolean {
  return kindOf(type) !== undefined;
}
