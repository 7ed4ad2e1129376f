import type { Field } from "../../core/field";
import type { Links } from "../../core/links";
import type { Resource } from "../../core/resource";
import { CAN_SCALE, defineCheck, faultOn } from "../check";
import { describeFight, type Fight, fightingCount } from "../fight";
import { autoscalersIn } from "./autoscaler/installed";
import { BY_TAGS } from "./autoscaler/set-up";
import { invitesAutoscaler, ownTags } from "./autoscaler/tags";
import { GROUP, groupsIn } from "./groups";

// A group's count beside another resource that scales the group.

export const SCALING_POLICIES = ["aws:autoscaling/policy:Policy", "aws-native:autoscaling:ScalingPolicy"];
export const CAPACITY_PROVIDERS = [
  "aws:ecs/capacityProvider:CapacityProvider",
  "aws-native:ecs:CapacityProvider",
];

type Mover = Pick<Fight, "scaler" | "by">;

export const countBesideOtherScaler = defineCheck({
  id: "countBesideScaler",
  policy: CAN_SCALE,
  summary:
    "A group's count, beside a scaling policy, an ECS capacity provider or a cluster autoscaler that takes the group",
  *findInStack({ links, once }) {
    const movers = moversIn(links);
    for (const group of once(groupsIn)) {
      const { resource, pool, tags } = group;
      const count = fightingCount(pool);
      // Where its own tags show the scaler, the group is reported without the rest of the stack.
      if (count === undefined || invitesAutoscaler(ownTags(resource))) continue;
      const by = once(autoscalersIn).ownerOf(group)?.resource.name;
      const byTags = invitesAutoscaler(tags) ? { scaler: BY_TAGS } : undefined;
      const mover: Mover | undefined =
        by === undefined ? (movers.get(resource) ?? byTags) : { scaler: "the cluster autoscaler", by };
      if (mover !== undefined) yield faultOn(resource, { count, ...mover, pool });
    }
  },
  message: describeFight,
});

/** By the group that each scales. */
function moversIn(links: Links): Map<Resource | undefined, Mover> {
  const movers = new Map<Resource | undefined, Mover>();
  for (const policy of links.ofType(SCALING_POLICIES).filter(({ inputs }) => isActing(inputs))) {
    const name = policy.inputs.at(
      policy.type.startsWith("aws:") ? "autoscalingGroupName" : "autoScalingGroupName",
    );
    movers.set(links.follow(policy, name, GROUP), { scaler: "the policy", by: policy.name });
  }
  for (const provider of links.ofType(CAPACITY_PROVIDERS)) {
    const settings = provider.inputs.at("autoScalingGroupProvider");
    if (settings.at("managedScaling", "status").string === "ENABLED")
      movers.set(links.follow(provider, settings.at("autoScalingGroupArn"), GROUP), {
        scaler: "the ECS capacity provider",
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
