import { knownText, type Target } from "../core/links";
import type { Resource } from "../core/resource";
import { CAN_SCALE, defineCheck, faultOn } from "./check";
import type { Cloud } from "./cloud";
import { describeFight, fightingCount } from "./fight";
import { type NodePool, sizesAt, type Traits } from "./pool";
import { sizeAt } from "./size";

/** An autoscaler has the bounds of a managed instance group, and no nodes of its own. */
const BOUNDS: Traits = { cloud: "Compute Engine", isAuxiliary: true };
const GROUP: Traits = { ...BOUNDS, hasOptionalCount: true };

const AUTOSCALER_TWINS = {
  google_compute_autoscaler: "gcp:compute/autoscaler:Autoscaler",
  google_compute_region_autoscaler: "gcp:compute/regionAutoscaler:RegionAutoscaler",
};
const GROUP_TWINS = {
  google_compute_instance_group_manager: "gcp:compute/instanceGroupManager:InstanceGroupManager",
  google_compute_region_instance_group_manager:
    "gcp:compute/regionInstanceGroupManager:RegionInstanceGroupManager",
};
const AUTOSCALERS = Object.values(AUTOSCALER_TWINS);
const MANAGED_GROUP: Target = {
  types: Object.values(GROUP_TWINS),
  nameOf: (group) => ({ name: knownText(group, "name"), scope: [knownText(group, "zone", "region")] }),
};

const countBesideScaler = defineCheck({
  id: "countBesideScaler",
  policy: CAN_SCALE,
  summary: "A managed group's `targetSize`, beside an autoscaler that is not `OFF`",
  *findInStack({ links }) {
    for (const autoscaler of links.ofType(AUTOSCALERS).filter(isOn)) {
      const group = links.follow(autoscaler, autoscaler.inputs.at("target"), MANAGED_GROUP);
      if (group === undefined) continue;
      const { min, max } = boundsOf(autoscaler);
      const pool = { key: "", traits: GROUP, desired: sizeAt(group.inputs.at("targetSize")) };
      // Compute Engine takes a size outside the bounds, so that fights even a scaler whose bounds are equal.
      const count = fightingCount(pool);
      if (count !== undefined && [min, max].some((bound) => bound?.value !== count.value))
        yield faultOn(group, { count, scaler: "the autoscaler", by: autoscaler.name, pool });
    }
  },
  message: describeFight,
});

export const computeEngine: Cloud = {
  name: BOUNDS.cloud,
  kinds: Object.fromEntries(
    AUTOSCALERS.map((type) => [type, { read: (autoscaler) => [boundsOf(autoscaler)] }]),
  ),
  stackChecks: [countBesideScaler],
  relatedTypes: MANAGED_GROUP.types,
  terraform: {
    twins: { ...AUTOSCALER_TWINS, ...GROUP_TWINS },
    packages: /google|gcp/,
    counts: ["target_size"],
  },
};

function boundsOf({ inputs }: Resource): NodePool {
  return {
    key: "",
    traits: BOUNDS,
    ...sizesAt(inputs.at("autoscalingPolicy"), "minReplicas", undefined, "maxReplicas"),
  };
}

function isOn({ inputs }: Resource): boolean {
  const mode = inputs.at("autoscalingPolicy", "mode");
  return !mode.isUnknown && mode.string !== "OFF";
}
