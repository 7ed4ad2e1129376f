import { either, type Fix, losesNodes, safe, setting } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { listOf } from "../../core/text";
import { describeNoMaximum, keepingNodes } from "../advice";
import { CAN_SCALE, COMPATIBLE, defineCheck, doubt, fault, faultOn, PLAUSIBLE } from "../check";
import { setIfNew } from "../fixes";
import { blocksOf, sizesAt } from "../pool";
import { isPositive } from "../size";
import { describe } from "../wording";
import { aksClusters } from "./members";
import { says, switchOf } from "./pool";

// What only AKS, or its provider, refuses.

const turnAutoscalingOff = (path: string): Fix =>
  losesNodes(
    "turnAutoscalingOff",
    `Set ${path} to false, and give the pool a count in place of its bounds. A pool that has grown past that count shrinks.`,
    setting(path, false),
  );

export const boundsWithoutAutoscaling = defineCheck({
  id: "boundsWithoutAutoscaling",
  policy: COMPATIBLE,
  summary: "A minimum or maximum above 0 with autoscaling off",
  *find(_, pools) {
    for (const block of blocksOf(pools)) {
      const { min, max } = sizesAt(block, "minCount", undefined, "maxCount");
      const [toggle, bounds] = [switchOf(block), [min, max].filter(isPositive)];
      if (toggle.flag === false && bounds.length > 0)
        yield fault({ switchPath: toggle.path, bounds }, toggle, ...bounds);
    }
  },
  message: ({ switchPath, bounds }) => [
    `${listOf(bounds.map(describe))}, but autoscaling is off, and AKS then refuses bounds.`,
    either(
      safe("turnAutoscalingOn", `Set ${switchPath} to true.`, setting(switchPath, true)),
      losesNodes("removeBounds", "Remove the bounds, which can set a pool that has grown back to its count."),
    ),
  ],
});

export const boundsMissing = defineCheck({
  id: "boundsMissing",
  policy: COMPATIBLE,
  summary: "An autoscaled default pool that lacks a minimum or a maximum",
  *find(_, [pool]) {
    if (pool?.block === undefined || !pool.autoscaling) return;
    const missing = [pool.block.at("minCount"), pool.block.at("maxCount")].filter(({ isAbsent }) => isAbsent);
    if (missing.length > 0)
      yield fault(
        { switchPath: switchOf(pool.block).path, paths: missing.map(({ path }) => path), pool },
        ...missing,
      );
  },
  message: ({ switchPath, paths, pool }) => [
    `${switchPath} is true, and the provider then needs both bounds.`,
    keepingNodes(
      pool,
      safe("setBothBounds", `Set ${listOf(paths)}, with room for the nodes that the pool runs now.`),
    ),
  ],
});

const USER_POOLS_ONLY = { priority: "Spot", scaleSetPriority: "Spot", osType: "Windows" };

export const unfitForSystem = defineCheck({
  id: "unfitForSystem",
  policy: COMPATIBLE,
  summary: "A System pool on Spot or Windows",
  *find(_, pools) {
    for (const block of blocksOf(pools).filter((each) => says(each.at("mode"), "System"))) {
      const mode = block.at("mode");
      for (const [key, value] of Object.entries(USER_POOLS_ONLY))
        if (says(block.at(key), value))
          yield fault({ modePath: mode.path, path: block.at(key).path, value }, mode);
    }
  },
  message: ({ modePath, path, value }) => [
    `${modePath} is System and ${path} is ${value}. AKS allows ${value} nodes in User pools only.`,
    safe(
      "useUserMode",
      `Set the mode to "User". That keeps the nodes of a pool that exists, while another ${path} takes a new pool.`,
      setting(modePath, "User"),
    ),
  ],
});

export const spotSettingsWithoutSpot = defineCheck({
  id: "spotSettingsWithoutSpot",
  policy: COMPATIBLE,
  summary: "`evictionPolicy` or `spotMaxPrice` on a pool that is not Spot",
  *find({ inputs }) {
    const [priority, eviction, price] = [
      inputs.at("priority"),
      inputs.at("evictionPolicy"),
      inputs.at("spotMaxPrice"),
    ];
    if (!priority.isAbsent && !says(priority, "Regular")) return;
    // The provider takes empty text and a price of -1 as unset.
    const given = [...(eviction.string ? [eviction] : []), ...((price.number ?? -1) === -1 ? [] : [price])];
    if (given.length > 0) yield fault({ paths: given.map(({ path }) => path) }, priority, ...given);
  },
  message: ({ paths }) => [
    `The pool is not Spot, and the provider then refuses ${listOf(paths)} on create or replace.`,
    safe(
      "removeSpotSettings",
      `Remove ${listOf(paths)}. A new priority, to Spot or from it, replaces a pool that exists.`,
    ),
  ],
});

export const noMaximum = defineCheck({
  id: "noMaximum",
  policy: PLAUSIBLE,
  summary: "An additional pool that autoscales without a maximum",
  *find({ inputs }, [pool]) {
    if (pool?.autoscaling && pool.max === undefined)
      yield doubt({
        switchPath: switchOf(inputs).path,
        path: "maxCount",
        cloud: "AKS",
        isRefusedOnUpdate: true,
      });
  },
  message: describeNoMaximum,
});

export const noSystemPool = defineCheck({
  id: "noSystemPool",
  policy: PLAUSIBLE,
  summary: "A cluster with only User pools",
  *find(_, pools) {
    if (pools.length > 0 && blocksOf(pools).every((block) => says(block.at("mode"), "User"))) yield doubt({});
  },
  message: () => [
    "agentPoolProfiles has no pool in System mode. AKS needs one, so this fails on create or replace, even if a separate AgentPool adds it later.",
    safe("giveSystemPool", 'Give one pool the mode "System".'),
  ],
});

export const autoscalingOnAvailabilitySet = defineCheck({
  id: "autoscalingOnAvailabilitySet",
  policy: COMPATIBLE,
  summary: "Autoscaling on an availability set",
  *find(_, pools) {
    for (const block of blocksOf(pools)) {
      const [toggle, type] = [switchOf(block), block.at("type")];
      if (toggle.flag && says(type, "AvailabilitySet"))
        yield fault({ switchPath: toggle.path, typePath: type.path }, toggle, type);
    }
  },
  message: ({ switchPath, typePath }) => [
    `${switchPath} is true and ${typePath} is AvailabilitySet. AKS autoscales only scale sets, and a new type may replace the cluster.`,
    either(setIfNew("cluster", typePath, '"VirtualMachineScaleSets"'), turnAutoscalingOff(switchPath)),
  ],
});

/** AKS lists this as a limit of the feature, and its refusal is not confirmed. */
const BESIDE_PROVISIONING = {
  id: "autoscalingBesideProvisioning",
  summary: "An autoscaled pool in a cluster that uses node auto-provisioning",
  message: ({ switchPath }: { switchPath: string }) => [
    `${switchPath} is true, but the cluster's nodeProvisioningProfile.mode is Auto. AKS documents that the two do not go together.`,
    turnAutoscalingOff(switchPath),
  ],
};

export const inlineBesideProvisioning = defineCheck({
  ...BESIDE_PROVISIONING,
  policy: PLAUSIBLE,
  *find(cluster, pools) {
    for (const { flag, path } of blocksOf(pools).map(switchOf))
      if (flag && provisionsNodes(cluster)) yield doubt({ switchPath: path });
  },
});

export const separateBesideProvisioning = defineCheck({
  ...BESIDE_PROVISIONING,
  policy: CAN_SCALE,
  *findInStack({ once }) {
    for (const [cluster, members] of once(aksClusters))
      for (const { resource, block, pool } of members)
        if (resource !== cluster && pool.autoscaling && provisionsNodes(cluster))
          yield faultOn(resource, { switchPath: switchOf(block).path });
  },
});

function provisionsNodes({ inputs }: Resource): boolean {
  return says(inputs.at("nodeProvisioningProfile", "mode"), "Auto");
}
