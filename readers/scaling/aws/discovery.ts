import { grouped } from "../../../core/groups";
import {
  after,
  AUTOSCALER_PREFIX,
  CLUSTER_PREFIX,
  discoveredClusters,
  ENABLED_TAG,
} from "../../autoscalers/tags";
import { KARPENTER_POOL } from "../../node-pools/karpenter";
import { isKnown } from "../../node-pools/size";
import type { Links } from "../../../core/links";
import type { Obstacle } from "../obstacles";
import { type Autoscalers, missingTags } from "./autoscalers";
import { canGrow, CLUSTER, GROUP, type Group } from "./groups";

// Whether the cluster autoscaler finds each group, and keeps to that group's bounds.

/** The autoscaler's bounds win in its own plans, and never change the group's. */
export function* boundsOutsideGroups(groups: readonly Group[], { entries }: Autoscalers): Iterable<Obstacle> {
  const pools = new Map(groups.map(({ resource, pool }) => [resource, pool]));
  for (const { by, entry, group } of entries) {
    for (const role of ["min", "max"] as const) {
      const [asked, own] = [entry[role], pools.get(group)?.[role]];
      if (!isKnown(asked) || !isKnown(own) || own.isIgnored) continue;
      if (role === "min" ? asked.value < own.value : asked.value > own.value)
        yield { id: "boundOutsideGroup", data: { role, asked, own, by: by.resource.name }, on: group };
    }
  }
}

export function* undiscoveredGroups(
  groups: readonly Group[],
  autoscalers: Autoscalers,
  links: Links,
): Iterable<Obstacle> {
  const searches = grouped(autoscalers.searches, ({ cluster }) => [cluster]);
  // Beside Karpenter, a group is often left to itself on purpose.
  const mayBeMeant =
    links.ofType([KARPENTER_POOL]).length > 0 || autoscalers.all.some(({ isComplete }) => !isComplete);
  for (const group of groups) {
    const { resource, pool, tags, isManaged } = group;
    if (isManaged || !tags.isComplete || !canGrow(pool) || autoscalers.ownerOf(group) !== undefined) continue;
    const [cluster] = after(CLUSTER_PREFIX, tags.values.keys());
    if (cluster === undefined) continue;

    const search = searches.get(cluster)?.[0];
    const others = discoveredClusters(tags.values.keys());
    const [other] = others.includes(cluster) || others.some((name) => searches.has(name)) ? [] : others;
    if (search !== undefined && !mayBeMeant) {
      const data = { tags: missingTags(search, tags), by: search.by.resource.name };
      yield { id: "groupNotDiscovered", data, on: resource };
    } else if (other !== undefined && tags.values.has(ENABLED_TAG))
      yield { id: "taggedForOtherCluster", data: { cluster, other }, on: resource };
  }
}

/** EKS tags managed groups with the cluster's real name, which is not its name in the program if Pulumi made it up. */
export function* searchesForOtherCluster(
  groups: readonly Group[],
  autoscalers: Autoscalers,
  links: Links,
): Iterable<Obstacle> {
  const [only, another] = links.ofType(CLUSTER.types);
  const cluster = only && CLUSTER.nameOf(only).name;
  if (cluster === undefined || another !== undefined || links.hasLeftOut([...CLUSTER.types, ...GROUP.types]))
    return;
  const isAllManaged = groups.every(
    (group) => group.isManaged && group.cluster === only && group.tags.isComplete,
  );
  if (groups.length === 0 || !isAllManaged || groups.some((group) => autoscalers.ownerOf(group))) return;

  const tagged = new Set(groups.flatMap(({ tags }) => [...tags.values.keys()]));
  for (const { by, cluster: asked, takesManagedGroups } of autoscalers.searches) {
    if (takesManagedGroups && by.isComplete && asked !== undefined && !tagged.has(AUTOSCALER_PREFIX + asked))
      yield { id: "otherClusterDiscovered", data: { asked, cluster }, on: by.resource };
  }
}
