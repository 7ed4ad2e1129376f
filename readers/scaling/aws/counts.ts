import type { Field } from "../../../core/field";
import type { Resource } from "../../../core/resource";
import { invitesAutoscaler, ownTags } from "../../autoscalers/tags";
import { type Fight, fightingCount } from "../../node-pools/fight";
import type { Links } from "../../../core/links";
import type { Obstacle } from "../obstacles";
import type { Autoscalers } from "./autoscalers";
import { GROUP, type Group } from "./groups";

// A group's count beside another resource that scales the group.

export const SCALING_POLICIES = ["aws:autoscaling/policy:Policy", "aws-native:autoscaling:ScalingPolicy"];
export const CAPACITY_PROVIDERS = [
  "aws:ecs/capacityProvider:CapacityProvider",
  "aws-native:ecs:CapacityProvider",
];

type Mover = Pick<Fight, "scaler" | "by">;

export function* countsBesideScalers(
  groups: readonly Group[],
  autoscalers: Autoscalers,
  links: Links,
): Iterable<Obstacle> {
  const movers = moversIn(links);
  for (const group of groups) {
    const { resource, pool, tags } = group;
    const count = fightingCount(pool);
    // Where its own tags show the scaler, the group is reported without the rest of the stack.
    if (count === undefined || invitesAutoscaler(ownTags(resource))) continue;
    const by = autoscalers.ownerOf(group)?.resource.name;
    const byTags: Mover | undefined = invitesAutoscaler(tags) ? { scaler: "tags" } : undefined;
    const mover: Mover | undefined =
      by === undefined ? (movers.get(resource) ?? byTags) : { scaler: "clusterAutoscaler", by };
    if (mover !== undefined) yield { id: "countBesideScaler", data: { count, ...mover, pool }, on: resource };
  }
}

/** By the group that each scales. */
function moversIn(links: Links): Map<Resource | undefined, Mover> {
  const movers = new Map<Resource | undefined, Mover>();
  for (const policy of links.ofType(SCALING_POLICIES).filter(({ inputs }) => isActing(inputs))) {
    const name = policy.inputs.at(
      policy.type.startsWith("aws:") ? "autoscalingGroupName" : "autoScalingGroupName",
    );
    movers.set(links.follow(policy, name, GROUP), { scaler: "scalingPolicy", by: policy.name });
  }
  for (const provider of links.ofType(CAPACITY_PROVIDERS)) {
    const settings = provider.inputs.at("autoScalingGroupProvider");
    if (settings.at("managedScaling", "status").string === "ENABLED")
      movers.set(links.follow(provider, settings.at("autoScalingGroupArn"), GROUP), {
        scaler: "capacityProvider",
        by: provider.name,
      });
  }
  return movers;
}

/** A predictive policy only forecasts, unless it is told to scale. */
function isActing(policy: Field): boolean {
  const [enabled, predictive] = [policy.at("enabled"), policy.at("predictiveScalingConfiguration")];
  return (
    (enabled.isAbsent || enabled.flag === true) &&
    (predictive.isAbsent || predictive.at("mode").string === "ForecastAndScale")
  );
}
