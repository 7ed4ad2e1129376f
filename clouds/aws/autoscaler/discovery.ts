import { disrupts, either, noting } from "../../../core/fix";
import { grouped } from "../../../core/groups";
import { quote } from "../../../core/text";
import { CAN_SCALE, defineCheck, faultOn, type WholeStack } from "../../check";
import { exemptIf, setNumber } from "../../fixes";
import { isKnown } from "../../size";
import { describe } from "../../wording";
import { canGrow, GROUP, type Group, groupsIn } from "../groups";
import { EKS_CLUSTER } from "../links";
import { autoscalersIn, missingTags, type Search } from "./installed";
import {
  after,
  AUTOSCALER_PREFIX,
  CLUSTER_PREFIX,
  discoveredClusters,
  ENABLED_TAG,
  listTags,
  tagGroup,
} from "./tags";

// Whether the cluster autoscaler finds each group, and keeps to that group's bounds.

export const boundOutsideGroup = defineCheck({
  id: "boundOutsideGroup",
  policy: CAN_SCALE,
  summary: "A bound in the cluster autoscaler's settings that is outside the group's own",
  *findInStack({ once }) {
    const pools = new Map(once(groupsIn).map(({ resource, pool }) => [resource, pool]));
    for (const { by, entry, group } of once(autoscalersIn).entries) {
      for (const role of ["min", "max"] as const) {
        const [asked, own] = [entry[role], pools.get(group)?.[role]];
        if (!isKnown(asked) || !isKnown(own) || own.isIgnored) continue;
        if (role === "min" ? asked.value < own.value : asked.value > own.value)
          yield faultOn(group, { role, asked, own, by: by.resource.name });
      }
    }
  },
  message: ({ role, asked, own, by }) => [
    `${describe(own)}, but in the cluster autoscaler ${quote(by)}, ${describe(asked)}. The autoscaler never changes the group's own bounds, so AWS refuses each resize past them.`,
    setNumber(`the autoscaler's ${role}imum`, `at ${role === "min" ? "least" : "most"} ${own.value}`),
  ],
});

export const groupNotDiscovered = defineCheck({
  id: "groupNotDiscovered",
  policy: CAN_SCALE,
  summary: "A group with room to grow that lacks a discovery tag of its cluster's autoscaler",
  *findInStack(stack) {
    for (const { group, search } of unownedGroups(stack))
      if (search !== undefined)
        yield faultOn(group.resource, { tags: missingTags(search, group.tags), by: search.by.resource.name });
  },
  message: ({ tags, by }) => [
    `The group has room to grow, but the cluster autoscaler ${quote(by)} takes only groups that have all of its discovery tags.`,
    noting(
      either(exemptIf("it should keep its size"), tagGroup(listTags(tags))),
      "The autoscaler can then also remove its idle nodes.",
    ),
  ],
});

export const taggedForOtherCluster = defineCheck({
  id: "taggedForOtherCluster",
  policy: CAN_SCALE,
  summary: "A group that is tagged as part of one cluster, and for the autoscaler of another",
  *findInStack(stack) {
    const searched = new Set(stack.once(autoscalersIn).searches.map(({ cluster }) => cluster));
    for (const { group, cluster, search } of unownedGroups(stack)) {
      const others = discoveredClusters(group.tags.values.keys());
      const [other] = others.some((name) => name === cluster || searched.has(name)) ? [] : others;
      if (search === undefined && other !== undefined && group.tags.values.has(ENABLED_TAG))
        yield faultOn(group.resource, { cluster, other });
    }
  },
  message: ({ cluster, other }) => [
    `The group is tagged as part of the cluster ${quote(cluster)}, but for the autoscaler of ${quote(other)}. Its own cluster's autoscaler may miss it, and the other's may take it.`,
    either(
      exemptIf("your autoscaler looks for that name"),
      tagGroup(`${listTags([AUTOSCALER_PREFIX + cluster])} in place of the other`),
    ),
  ],
});

export const otherClusterDiscovered = defineCheck({
  id: "otherClusterDiscovered",
  policy: CAN_SCALE,
  summary: "A cluster autoscaler that looks for another name than its cluster's",
  // EKS tags managed groups with the cluster's real name, which is not its name in the program if Pulumi made it up.
  *findInStack({ links, once }) {
    const [groups, autoscalers] = [once(groupsIn), once(autoscalersIn)];
    const [only, another] = links.ofType(EKS_CLUSTER.types);
    const cluster = only && EKS_CLUSTER.nameOf(only).name;
    if (
      cluster === undefined ||
      another !== undefined ||
      links.hasLeftOut([...EKS_CLUSTER.types, ...GROUP.types])
    )
      return;
    const isAllManaged = groups.every(
      (group) => group.isManaged && group.cluster === only && group.tags.isComplete,
    );
    if (groups.length === 0 || !isAllManaged || groups.some((group) => autoscalers.ownerOf(group))) return;

    const tagged = new Set(groups.flatMap(({ tags }) => [...tags.values.keys()]));
    for (const { by, cluster: asked, takesManagedGroups } of autoscalers.searches)
      if (
        takesManagedGroups &&
        by.isComplete &&
        asked !== undefined &&
        !tagged.has(AUTOSCALER_PREFIX + asked)
      )
        yield faultOn(by.resource, { asked, cluster });
  },
  message: ({ asked, cluster }) => [
    `The autoscaler looks for the groups of ${quote(asked)}, but EKS tags this stack's groups with their cluster's name, ${quote(cluster)}. So it finds none.`,
    disrupts(
      "discoverOwnCluster",
      "Give the autoscaler the cluster's name output. It then takes the groups, and can also remove idle nodes.",
    ),
  ],
});

/** The self-managed groups that can grow and that no autoscaler takes, each with the search that should have found it. */
function* unownedGroups({
  once,
  provisioners,
}: WholeStack): Iterable<{ group: Group; cluster: string; search?: Search }> {
  const autoscalers = once(autoscalersIn);
  // Beside Karpenter, a group is often left to itself on purpose.
  const mayBeMeant = provisioners.some(Boolean) || autoscalers.all.some(({ isComplete }) => !isComplete);
  const searches = grouped(mayBeMeant ? [] : autoscalers.searches, ({ cluster }) => [cluster]);
  for (const group of once(groupsIn)) {
    const { pool, tags, isManaged } = group;
    if (isManaged || !tags.isComplete || !canGrow(pool) || autoscalers.ownerOf(group) !== undefined) continue;
    const [cluster] = after(CLUSTER_PREFIX, tags.values.keys());
    if (cluster !== undefined) yield { group, cluster, search: searches.get(cluster)?.[0] };
  }
}
