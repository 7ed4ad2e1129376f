import { grouped } from "../../core/groups";
import { knownText, type Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import type { NodePool } from "../pool";
import { autoScaling } from "./auto-scaling";
import { mergeTags, ownTags, TAG_TYPE, type Tags } from "./autoscaler/tags";
import { eksGroups } from "./eks";
import { type ClusterKey, clusterAt } from "./links";

const KINDS = { ...eksGroups, ...autoScaling };
const MANAGED_GROUPS = Object.keys(eksGroups);
const SELF_MANAGED_GROUPS = ["aws:autoscaling/group:Group", "aws-native:autoscaling:AutoScalingGroup"];

/** A managed group is known to Auto Scaling by the name of the group that EKS makes for it. */
export const GROUP: Target = {
  types: [...SELF_MANAGED_GROUPS, ...MANAGED_GROUPS],
  nameOf: (group) => ({
    name: MANAGED_GROUPS.includes(group.type)
      ? group.outputs?.at("resources").items[0]?.at("autoscalingGroups").items[0]?.at("name").string
      : knownText(group, "name", "autoScalingGroupName"),
  }),
};

export interface Group {
  readonly resource: Resource;
  readonly pool: NodePool;
  readonly isManaged: boolean;
  /** Of a managed group, where it is known. */
  readonly cluster: ClusterKey | undefined;
  /** Those of its Auto Scaling group, which a managed group's own tags do not reach. */
  readonly tags: Tags;
}

/** For `once`. */
export function groupsIn(context: ReaderContext): Group[] {
  const { links, read } = context;
  const added = grouped(links.ofType([TAG_TYPE]), (tag) => [
    links.follow(tag, tag.inputs.at("autoscalingGroupName"), GROUP),
  ]);
  // A tag that leads to no group may still be meant for one, if either name is not known yet.
  const strays = added.get(undefined) ?? [];
  const mayTagAny =
    links.hasLeftOut([TAG_TYPE]) || strays.some(({ inputs }) => inputs.at("autoscalingGroupName").isUnknown);
  return links.ofType(GROUP.types).flatMap((resource) => {
    const pool = poolOf(resource, context);
    const isManaged = MANAGED_GROUPS.includes(resource.type);
    const tagged = [...(isManaged ? [] : [resource]), ...(added.get(resource) ?? [])];
    const isUnnamed = ["name", "autoScalingGroupName"].some((key) => resource.inputs.at(key).isUnknown);
    const unseen: Tags = { values: new Map(), isComplete: !mayTagAny && !(isUnnamed && strays.length > 0) };
    const tags = mergeTags([unseen, ...tagged.map((each) => read(ownTags, each))]);
    const cluster = clusterAt(resource, resource.inputs.at("clusterName"), links);
    return pool === undefined ? [] : [{ resource, pool, isManaged, cluster, tags }];
  });
}

export function poolOf(group: Resource, context: ReaderContext): NodePool | undefined {
  const [pool] = KINDS[group.type]?.read?.(group, context) ?? [];
  return pool;
}

export function canGrow({ min, max }: NodePool): boolean {
  return (min?.value ?? Infinity) < (max?.value ?? 0);
}
