import type { Field } from "../../../core/field";
import { type Fix, safe } from "../../../core/fix";
import type { Resource } from "../../../core/resource";
import { listOf, quote } from "../../../core/text";

// The AWS tags by which the cluster autoscaler finds a group, and learns what its nodes would be like.

export const AUTOSCALER_PREFIX = "k8s.io/cluster-autoscaler/";
export const ENABLED_TAG = `${AUTOSCALER_PREFIX}enabled`;
export const TEMPLATE_PREFIX = `${AUTOSCALER_PREFIX}node-template/`;
export const CLUSTER_PREFIX = "kubernetes.io/cluster/";
export const TAG_TYPE = "aws:autoscaling/tag:Tag";

export interface Tags {
  readonly values: ReadonlyMap<string, Field>;
  /** False while a key is unknown, so that nothing follows from a missing one. */
  readonly isComplete: boolean;
}

/** An Auto Scaling group has a list, a managed group has a map, and a Tag resource has one entry. */
export function ownTags({ type, inputs }: Resource): Tags {
  const tags = inputs.at("tags");
  if (tags.isObject)
    return { values: new Map(tags.keys.map((key) => [key, tags.at(key)])), isComplete: true };
  const entries = type === TAG_TYPE ? [inputs.at("tag")] : tags.items;
  const known = entries.flatMap((entry) => {
    const key = entry.at("key").string;
    return key === undefined ? [] : [[key, entry.at("value")] as const];
  });
  return { values: new Map(known), isComplete: !tags.isUnknown && known.length === entries.length };
}

export function mergeTags(all: readonly Tags[]): Tags {
  return {
    values: new Map(all.flatMap(({ values }) => [...values])),
    isComplete: all.every(({ isComplete }) => isComplete),
  };
}

/** What follows the prefix, in each key that has it. */
export function after(prefix: string, keys: Iterable<string>): string[] {
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** The clusters that discovery tags name. */
export function discoveredClusters(keys: Iterable<string>): string[] {
  return after(AUTOSCALER_PREFIX, keys).filter((name) => !/^(en|dis)abled$|\//.test(name));
}

/** A value of "false" does not hide a group from the autoscaler, but nor does it show that one runs. */
export function invitesAutoscaler({ values }: Tags): boolean {
  const value = values.get(ENABLED_TAG);
  return value !== undefined && value.string?.toLowerCase() !== "false";
}

const MOST_TAGS = 5;

/** 'the tag "a"', or 'the tags "a" and "b"'. A long list is cut, so that the fix after it is still printed. */
export function listTags(tags: readonly string[]): string {
  const shown = tags.slice(0, MOST_TAGS).map(quote);
  const rest = tags.length > MOST_TAGS ? [`${tags.length - MOST_TAGS} more`] : [];
  return `the ${tags.length === 1 ? "tag" : "tags"} ${listOf([...shown, ...rest])}`;
}

export function tagGroup(tags: string): Fix {
  return safe("tagGroup", `Give the group ${tags}. A tag replaces no node.`);
}
