import type { Cloud, PoolReader } from "../reader";
import { aks } from "./aks";
import { awsAutoScaling } from "./aws-autoscaling";
import { awsCloudFormation } from "./aws-cloudformation";
import { awsEks } from "./aws-eks";
import { awsScalingTargets } from "./aws-scaling-targets";
import { digitalOcean } from "./digitalocean";
import { eksComponents } from "./eks-components";
import { gke } from "./gke";
import { linode } from "./linode";
import { scaleway } from "./scaleway";

const CLOUDS: readonly Cloud[] = [
  eksComponents,
  awsEks,
  awsAutoScaling,
  awsCloudFormation,
  awsScalingTargets,
  gke,
  aks,
  digitalOcean,
  linode,
  scaleway,
];

const READERS = new Map(CLOUDS.flatMap((cloud) => Object.entries(cloud)));

/** Native providers put an API version in some tokens, as in `container/v1beta1:NodePool`. */
const API_VERSION = /\/v\d[a-z0-9]*(?=:)/;

export const poolTypes: readonly string[] = [...READERS.keys()];

export function readerFor(type: string): PoolReader | undefined {
  return READERS.get(type.replace(API_VERSION, ""));
}
