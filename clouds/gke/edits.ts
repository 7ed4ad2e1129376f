import { defineCheck, EDIT_SAFE, fault } from "../check";
import type { Kind } from "../cloud";
import { type Edit, isRemoval, nodesIn, type PoolState } from "../edit";
import { describeProtection, editsOf, newValuesOf, rollingOver } from "../edit-parts";

// What the gcp provider does to a cluster or a pool that runs.

/** From "Managing clusters" in GKE's docs. Kubernetes labels, taints and tags change in place. */
const ROLLS_OVER = [
  "version",
  "nodeVersion",
  "networkConfig.networkPerformanceConfig",
  ...[
    ...["machineType", "diskType", "diskSizeGb", "bootDisk", "imageType", "storagePools", "resourceLabels"],
    ...["gcfsConfig", "gvnic", "kubeletConfig", "linuxNodeConfig", "confidentialNodes"],
  ].map((key) => `nodeConfig.${key}`),
];

export const deletionProtected = defineCheck({
  id: "deletionProtected",
  policy: EDIT_SAFE,
  summary: 'A delete or a replacement, under `deletionProtection` or `deletionPolicy: "PREVENT"`',
  *findInEdit({ resource, plan }) {
    const state = isRemoval(plan) ? resource.change[plan.from]?.inputs : undefined;
    const what = resource.type.endsWith(":Cluster") ? "cluster" : "pool";
    if (state?.at("deletionProtection").flag === true)
      yield fault({ what, path: "deletionProtection", needed: "false" });
    if (state?.at("deletionPolicy").string === "PREVENT")
      yield fault({ what, path: "deletionPolicy", needed: '"DELETE"' });
  },
  message: describeProtection,
});

export const GCP_EDITS: Kind = {
  forces:
    /^nodePools\[\d+\](\.name)?$|\b(maxPodsPerNode|spot|preemptible|serviceAccount|oauthScopes|metadata|localSsdCount|guestAccelerators)\b/,
  isAbandoned: (outputs) => outputs.at("deletionPolicy").string === "ABANDON",
  *drops(edit) {
    const pool = defaultPoolOf(edit);
    const removal = editsOf(["removeDefaultNodePool"], edit.resource.inputs, edit.plan).find(
      ({ after }) => after.flag,
    );
    if (pool && removal) yield { path: removal.path, cause: "switch", pool };
  },
  *rolls(edit) {
    yield* rollingOver(...ROLLS_OVER)(edit);
    // A cluster's own settings are those of its default pool.
    const pool = defaultPoolOf(edit);
    if (pool)
      yield { paths: newValuesOf(ROLLS_OVER, edit.resource.inputs, edit.plan), nodes: nodesIn([pool]) };
  },
};

function defaultPoolOf({ history }: Edit): PoolState | undefined {
  return history.existing.find(({ key }) => key === "default-pool");
}
