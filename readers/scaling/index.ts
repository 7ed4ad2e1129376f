import type { ReaderContext } from "../../core/reader";
import { withoutApiVersion } from "../../core/urn";
import { isPoolType } from "../node-pools/clouds";
import { aksChecks } from "./aks";
import { awsChecks } from "./aws";
import { computeEngineChecks } from "./compute-engine";
import { gkeChecks } from "./gke";
import { linodeChecks } from "./linode";
import type { Obstacle } from "./obstacles";

const CLOUDS = [awsChecks, gkeChecks, computeEngineChecks, aksChecks, linodeChecks];

/** The types that have no pools, and bear on whether one can scale. */
export const relatedTypes: readonly string[] = CLOUDS.flatMap(({ types }) => types);

const RELATED = new Set(relatedTypes);

export function bearsOnScaling(type: string): boolean {
  return isPoolType(type) || RELATED.has(withoutApiVersion(type));
}

/** What keeps the pools of a stack from scaling as they are written. */
export function obstaclesIn(context: ReaderContext): Obstacle[] {
  return CLOUDS.flatMap((cloud) => [...cloud.find(context.links, context)]);
}
