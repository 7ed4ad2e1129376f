import type { Messages } from "../core/rule";
import { withoutApiVersion } from "../core/urn";
import { aks } from "./aks";
import { aws } from "./aws";
import type { Check } from "./check";
import type { Cloud, Kind } from "./cloud";
import { computeEngine } from "./compute-engine";
import { digitalOcean } from "./digitalocean";
import { gke } from "./gke";
import { karpenter } from "./karpenter";
import { linode } from "./linode";
import { scaleway } from "./scaleway";

/** The one list of clouds. */
export const CLOUDS: readonly Cloud[] = [
  aws,
  karpenter,
  gke,
  computeEngine,
  aks,
  digitalOcean,
  linode,
  scaleway,
];

const ENTRIES = CLOUDS.flatMap((cloud) =>
  Object.entries(cloud.kinds).map(([type, kind]) => ({ type, kind, cloud })),
);
const BY_TYPE = new Map(ENTRIES.map((entry) => [withoutApiVersion(entry.type), entry]));

export const poolTypes: readonly string[] = ENTRIES.map(({ type }) => type);
/** The types that have no pools, and bear on whether one can scale. */
export const relatedTypes: readonly string[] = CLOUDS.flatMap((cloud) => cloud.relatedTypes ?? []);
export const callbackTypes: readonly string[] = CLOUDS.flatMap((cloud) => cloud.callbackTypes ?? []);
export const providers = CLOUDS.flatMap((cloud) => Object.entries(cloud.providers ?? {}));
export const cloudGaps: Messages = Object.fromEntries(
  CLOUDS.flatMap(({ gaps = {} }) => Object.entries(gaps)),
);

export function isPoolType(type: string): boolean {
  return BY_TYPE.has(withoutApiVersion(type));
}

/** Nothing is known of a type that no cloud has. */
export function kindOf(type: string): Kind {
  return BY_TYPE.get(withoutApiVersion(type))?.kind ?? {};
}

export function cloudOf(type: string): Cloud | undefined {
  return BY_TYPE.get(withoutApiVersion(type))?.cloud;
}

export function checksOf({ kinds, stackChecks = [] }: Cloud): Check[] {
  return [...new Set([...Object.values(kinds).flatMap(({ checks = [] }) => checks), ...stackChecks])];
}

export function isCluster(type: string): boolean {
  return kindOf(type).poolsAt !== undefined;
}
