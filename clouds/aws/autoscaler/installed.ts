import { grouped } from "../../../core/groups";
import type { Links } from "../../../core/links";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { type Group, GROUP } from "../groups";
import { clusterAt, type ClusterKey, EKS_CLUSTER } from "../links";
import {
  type ClusterAutoscaler,
  clusterAutoscaler,
  DEPLOYMENT,
  type Discovery,
  type NamedGroup,
  RELEASE,
} from "./settings";
import { ENABLED_TAG, type Tags } from "./tags";

export interface Installed extends ClusterAutoscaler {
  readonly resource: Resource;
}

export interface Search extends Discovery {
  readonly by: Installed;
}

/** The cluster autoscalers of a stack, and which groups each takes. */
class Autoscalers {
  readonly all: readonly Installed[];
  readonly searches: readonly Search[];
  /** Each entry that names a group of this stack. */
  readonly entries: { readonly by: Installed; readonly entry: NamedGroup; readonly group: Resource }[] = [];

  /** By group, and by the cluster whose managed groups it takes. */
  private readonly owners = new Map<Resource | ClusterKey | undefined, Installed>();
  /** By one of their tags, where possible not the one that most share. */
  private readonly searchesByTag: ReadonlyMap<string, Search[]>;

  constructor({ links, read }: ReaderContext) {
    this.all = links.ofType([RELEASE, DEPLOYMENT]).flatMap((resource) => {
      const autoscaler = read(clusterAutoscaler, resource);
      return autoscaler?.isOnAws ? [{ ...autoscaler, resource }] : [];
    });
    this.searches = this.all.flatMap((by) => by.discoveries.map((discovery) => ({ ...discovery, by })));
    this.searchesByTag = grouped(this.searches, ({ tags }) => [
      tags.findLast(({ key }) => key !== ENABLED_TAG)?.key ?? ENABLED_TAG,
    ]);

    for (const { by, cluster: name, takesManagedGroups } of this.searches)
      if (takesManagedGroups) this.owners.set(links.named(EKS_CLUSTER, { name }) ?? name, by);
    for (const by of this.all) {
      const { resource, awaitsClusterName } = by;
      if (awaitsClusterName)
        this.owners.set(
          clusterAt(resource, resource.inputs.at("values", "autoDiscovery", "clusterName"), links),
          by,
        );
      this.addNamedGroups(by, links);
    }
    this.owners.delete(undefined);
  }

  /** The autoscaler that is known to take a group. */
  ownerOf({ resource, cluster, tags }: Group): Installed | undefined {
    const search = [...tags.values.keys()]
      .map((key) => this.searchesByTag.get(key)?.find((each) => missingTags(each, tags).length === 0))
      .find((each) => each !== undefined);
    return this.owners.get(resource) ?? this.owners.get(cluster) ?? search?.by;
  }

  private addNamedGroups(by: Installed, links: Links): void {
    const named = new Set<Resource>();
    for (const entry of by.groups) {
      const group = links.named(GROUP, { name: entry.name.string });
      if (group === undefined) continue;
      this.entries.push({ by, entry, group });
      named.add(group);
    }
    const unknown = by.groups.filter(({ name }) => name.isUnknown);
    // Names that are unknown come from the other groups that the settings depend on, in an order that nothing shows.
    const awaited = links.dependencies(by.resource, by.input, GROUP).filter((group) => !named.has(group));
    const [entry, group] = [unknown[0], awaited[0]];
    if (entry && group && unknown.length === 1 && awaited.length === 1)
      this.entries.push({ by, entry, group });
    for (const each of [...named, ...(entry !== undefined || !by.isComplete ? awaited : [])])
      this.owners.set(each, by);
  }
}

/** For `once`. */
export const autoscalersIn = (context: ReaderContext): Autoscalers => new Autoscalers(context);

/** The tags that a search asks for, and that a group is known to lack, as `key` or `key=value`. */
export function missingTags({ tags: wanted }: Discovery, { values }: Tags): string[] {
  return wanted
    .filter(
      ({ key, value }) =>
        !values.has(key) || (value !== undefined && (values.get(key)?.string ?? value) !== value),
    )
    .map(({ key, value }) => (value === undefined ? key : `${key}=${value}`));
}
