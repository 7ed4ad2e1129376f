import type { Difference } from "../../core/differences";
import type { Field } from "../../core/field";
import { disrupts, setting } from "../../core/fix";
import { leafOf } from "../../core/property-path";
import { defineCheck, EDIT_SAFE, fault } from "../check";
import type { Edit, Plan, Roll } from "../edit";
import { editsOf, newValuesOf, rollOf } from "../edit-parts";
import { ignoreCountAndUp, setMaximum } from "../fixes";
import { listPaths } from "../wording";

// What the azure provider does to a pool that runs.

/** azurerm's `cycleNodePoolProperties`, with the two names that version 4 changed. */
const ROTATES = [
  ...["vmSize", "zones", "maxPods", "osDiskSizeGb", "osDiskType", "kubeletDiskType", "snapshotId"],
  ...["kubeletConfig", "linuxOsConfig", "podSubnetId", "vnetSubnetId", "ultraSsdEnabled", "fipsEnabled"],
  ...["hostEncryptionEnabled", "enableHostEncryption", "nodePublicIpEnabled", "enableNodePublicIp"],
  ...["onlyCriticalAddonsEnabled", "osSku"],
];
/** Once these are left out, an AKS pool keeps the value that it has. */
const KEPT = ["vmSize", "maxPods", "osDiskSizeGb", "kubeletDiskType", "osSku", "vnetSubnetId"];
/** AKS goes between these without a second pool. */
const MIGRATES_IN_PLACE = /^(Ubuntu|AzureLinux)/;

export const noTemporaryName = defineCheck({
  id: "noTemporaryName",
  policy: EDIT_SAFE,
  summary: "A new `vmSize` or the like, without `temporaryNameForRotation`",
  *findInEdit({ updates, plan }) {
    for (const { pool } of updates) {
      const name = pool.declared.block.at("temporaryNameForRotation");
      // An unknown value may turn out to be the old one.
      const paths = rotations(pool.declared.block, plan).flatMap(({ path, before, after }) =>
        before.isUnknown || after.isUnknown ? [] : path,
      );
      if (paths.length > 0 && (name.isAbsent || name.string === ""))
        yield { ...fault({ paths, namePath: name.path }), pool };
    }
  },
  message: ({ paths, namePath }) => [
    `The update will fail: the provider changes ${listPaths(paths)} only by way of a temporary pool, and has no name for it.`,
    disrupts(
      "setTemporaryName",
      `Set ${namePath} to a name that no pool has. The provider then makes the pool again, with new nodes.`,
      setting(namePath, "rotation"),
    ),
  ],
});

export const noMaximumInUpdate = defineCheck({
  id: "noMaximum",
  policy: EDIT_SAFE,
  summary: "Any change of an autoscaled pool that has no maximum",
  *findInEdit({ updates }) {
    for (const { pool } of updates)
      if (pool.declared.autoscaling && pool.declared.max === undefined)
        yield { ...fault({ path: "maxCount" }), pool };
  },
  message: ({ path }) => [
    `The update will fail: the provider refuses to change an autoscaled pool that has no ${path}.`,
    setMaximum(path, "at least the nodes that the pool runs"),
  ],
});

export const countBesideAutoscaler = defineCheck({
  id: "countBesideAutoscaler",
  policy: EDIT_SAFE,
  summary: "A new count for an autoscaled default pool",
  *findInEdit({ updates, plan }) {
    for (const { pool, count } of updates) {
      const from = pool[plan.from]?.count?.number;
      if (!pool.declared.autoscaling || count === undefined || from === undefined || count.value === from)
        continue;
      const staleCount = plan.from === "live" ? { path: count.path, running: from } : undefined;
      yield { ...fault({ path: count.path, from, to: count.value }), pool, staleCount };
    }
  },
  message: ({ path, from, to }) => [
    `The update will fail: it changes ${path} from ${from} to ${to}, which the provider refuses while autoscaling is on.`,
    ignoreCountAndUp(path),
  ],
});

export function rolls({ updates, plan }: Edit): Roll[] {
  return updates.map(({ pool }) => {
    const { block } = pool.declared;
    return rollOf(pool, [
      ...newValuesOf(["orchestratorVersion"], block, plan),
      ...rotations(block, plan).map(({ path }) => path),
    ]);
  });
}

/** The edits for which the provider makes a temporary pool, deletes the old one, and makes it again. */
function rotations(block: Field, plan: Plan): Difference[] {
  return editsOf(ROTATES, block, plan).filter(({ path, before, after }) => {
    const key = leafOf(path);
    if (after.isAbsent) return !KEPT.includes(key) && !(key === "osDiskType" && before.string === "Managed");
    return key !== "osSku" || ![before, after].every(({ string = "" }) => MIGRATES_IN_PLACE.test(string));
  });
}
