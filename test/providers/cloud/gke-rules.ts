import { checkRange, checkSkew, refuseIf } from "./api";

// What GKE documents that it refuses. To GKE, a 0 is the same as no value.

export function checkPool({ initialNodeCount, autoscaling, upgradeSettings }) {
  refuseIf(initialNodeCount < 0, "a size is negative");
  if (autoscaling?.enabled) {
    const { minNodeCount = 0, maxNodeCount = 0, totalMinNodeCount = 0, totalMaxNodeCount = 0 } = autoscaling;
    refuseIf(maxNodeCount === 0 && totalMaxNodeCount === 0, "autoscaling needs a maximum");
    refuseIf(
      minNodeCount + maxNodeCount > 0 && totalMinNodeCount + totalMaxNodeCount > 0,
      "bounds for each zone cannot go with total bounds",
    );
    checkRange(minNodeCount, undefined, maxNodeCount);
    checkRange(totalMinNodeCount, undefined, totalMaxNodeCount);
  }
  if (upgradeSettings !== undefined && (upgradeSettings.strategy ?? "SURGE") === "SURGE") {
    const { maxSurge = 0, maxUnavailable = 0 } = upgradeSettings;
    refuseIf(maxSurge + maxUnavailable === 0, "maxSurge and maxUnavailable are both 0");
  }
}

export function checkPoolIn({ currentMasterVersion, releaseChannel }, { name, version, management }) {
  refuseIf(!/^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$/.test(name), "the name must be a match of the regex");
  checkSkew(version, currentMasterVersion, 2);
  refuseIf(
    releaseChannel?.channel === "REGULAR" && !management.autoUpgrade,
    "auto_upgrade must be true on a release channel",
  );
}

export function checkCluster(cluster) {
  const { initialNodeCount = 0, nodePools, autopilot, autoscaling } = cluster;
  if (autopilot?.enabled) return;
  refuseIf(
    nodePools === undefined && initialNodeCount < 1,
    "a cluster needs an initial count or a node pool",
  );
  refuseIf(
    nodePools !== undefined && initialNodeCount !== 0,
    "a cluster cannot have an initial count and node pools",
  );
  refuseIf(
    nodePools !== undefined && cluster.nodeConfig?.machineType !== undefined,
    "a cluster cannot have a node config and node pools",
  );

  const limits = autoscaling?.resourceLimits ?? [];
  for (const { minimum = 0, maximum = 0 } of limits) checkRange(Number(minimum), undefined, Number(maximum));
  const isLimited = ["cpu", "memory"].every((type) =>
    limits.some(({ resourceType }) => resourceType === type),
  );
  refuseIf(
    autoscaling?.enableNodeAutoprovisioning && !isLimited,
    "auto-provisioning needs limits for cpu and memory",
  );
}
