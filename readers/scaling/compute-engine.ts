import type { Resource } from "../../core/resource";
import { sizedThings } from "../node-pools";
import { computeEngine } from "../node-pools/compute-engine";
import { fightingCount } from "../node-pools/fight";
import type { Limits } from "../node-pools/node-pool";
import { sizeAt } from "../node-pools/size";
import { type Target, knownText } from "../../core/links";
import type { StackChecks } from "./obstacles";

const MANAGED_GROUP: Target = {
  types: [
    "gcp:compute/instanceGroupManager:InstanceGroupManager",
    "gcp:compute/regionInstanceGroupManager:RegionInstanceGroupManager",
  ],
  nameOf: (group) => ({ name: knownText(group, "name"), scope: [knownText(group, "zone", "region")] }),
};
const LIMITS: Limits = { cloud: "Compute Engine", hasOptionalCount: true, isAuxiliary: true };

export const computeEngineChecks: StackChecks = {
  types: MANAGED_GROUP.types,
  *find(links, { read }) {
    for (const autoscaler of links.ofType(Object.keys(computeEngine)).filter(isOn)) {
      const group = links.follow(autoscaler, autoscaler.inputs.at("target"), MANAGED_GROUP);
      const [{ min, max } = {}] = read(sizedThings, autoscaler);
      if (group === undefined) continue;
      const pool = { key: "", limits: LIMITS, desired: sizeAt(group.inputs.at("targetSize")) };
      // Compute Engine takes a size outside the bounds, so that fights even a scaler whose bounds are equal.
      const count = fightingCount(pool);
      if (count !== undefined && [min, max].some((bound) => bound?.value !== count.value))
        yield {
          id: "countBesideScaler",
          data: { count, scaler: "computeAutoscaler", by: autoscaler.name, pool },
          on: group,
        };
    }
  },
};

function isOn({ inputs }: Resource): boolean {
  const mode = inputs.at("autoscalingPolicy", "mode");
  return !mode.isUnknown && mode.string !== "OFF";
}
