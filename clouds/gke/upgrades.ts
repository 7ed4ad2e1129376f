import type { Field } from "../../core/field";
import { disrupts, setting } from "../../core/fix";
import { isNew, outputsOf, type Resource } from "../../core/resource";
import { COMPATIBLE, defineCheck, doubt, fault, faultAcross } from "../check";
import { blocksOf, type NodePool } from "../pool";
import type { Versioning } from "../versions";
import { clusterOrSelf, isNative } from "./cluster";

// How GKE upgrades a cluster and its pools.

export const GKE_VERSIONS: Versioning = {
  cloud: "GKE",
  // From "GKE versioning and support".
  mostBehind: 2,
  hasInlinePools: true,
  isFloor: true,
  planeAt: (cluster) => cluster.inputs.at(isNative(cluster) ? "initialClusterVersion" : "minMasterVersion"),
  runningAt: ["masterVersion", "currentMasterVersion", "minMasterVersion"],
  versionsOf: (_, pools) => blocksOf(pools).map((block) => block.at("version")),
  clusterOf: clusterOrSelf,
};

/** From the API's reference for ReleaseChannel. `UNSPECIFIED` is none. */
const CHANNELS = ["RAPID", "REGULAR", "STABLE", "EXTENDED"];

export const noAutoUpgradeOnChannel = defineCheck<{ path: string; channel?: string }>({
  id: "noAutoUpgradeOnChannel",
  policy: COMPATIBLE,
  summary: "`autoUpgrade` off in a cluster on a release channel",
  *find({ inputs }, pools) {
    const field = inputs.at("releaseChannel", "channel");
    for (const toggle of switchedOff(pools)) {
      const channel = channelAt(field);
      if (channel) yield fault({ path: toggle.path, channel }, toggle, field);
    }
  },
  *findAcross(resource, pools, context) {
    const toggles = switchedOff(pools).filter(({ isIgnored }) => !isIgnored);
    const cluster = toggles.length > 0 ? clusterOrSelf(resource, context) : undefined;
    if (cluster === undefined) return;
    const written = cluster.inputs.at("releaseChannel", "channel");
    if (cluster === resource && !written.isAbsent) return;
    const channel = channelAt(written.isAbsent || written.isIgnored ? runningChannelOf(cluster) : written);
    for (const toggle of toggles) {
      const { path } = toggle;
      if (channel) yield faultAcross({ path, channel }, [resource, toggle], [cluster, written]);
      else if (written.isAbsent && isNew(cluster)) yield doubt({ path });
    }
  },
  message: ({ path, channel }) => [
    channel === undefined
      ? `${path} is false, and a new cluster that names no release channel is put on one. GKE refuses that.`
      : `${path} is false, and the cluster is on the release channel ${channel}. GKE refuses that.`,
    disrupts(
      "allowAutoUpgrade",
      `Set ${path} to true. GKE then upgrades the nodes by itself, except during a maintenance exclusion.`,
      setting(path, true),
    ),
  ],
});

function switchedOff(pools: readonly NodePool[]): Field[] {
  return blocksOf(pools)
    .map((block) => block.at("management", "autoUpgrade"))
    .filter(({ isAbsent, flag }) => !isAbsent && flag === false);
}

function runningChannelOf(cluster: Resource): Field | undefined {
  return isNew(cluster) ? undefined : outputsOf(cluster)?.at("releaseChannel", "channel");
}

function channelAt(field: Field | undefined): string | undefined {
  return CHANNELS.find((channel) => channel === field?.string);
}
