import type { Field } from "../../../core/field";
import type { Resource } from "../../../core/resource";
import { type Size, sizeAt } from "../../size";
import { after, AUTOSCALER_PREFIX, CLUSTER_PREFIX, discoveredClusters, ENABLED_TAG } from "./tags";

// The Kubernetes cluster autoscaler, as its Helm chart or a Deployment sets it up.

export const RELEASE = "kubernetes:helm.sh/v3:Release";
export const DEPLOYMENT = "kubernetes:apps/v1:Deployment";

const REPOSITORY = /^https:\/\/kubernetes\.github\.io\/autoscaler\/?$/;
const PROGRAM = /(^|\/)cluster-autoscaler([:@]|$)/;
const CLUSTER_IN_TEMPLATE = /\{\{-? *\.Values\.autoDiscovery\.clusterName *-?\}\}/g;
const DISCOVERY_FLAG = "--node-group-auto-discovery=asg:tag=";

/** A group that the autoscaler is told of by name, with the bounds that it keeps to. */
export interface NamedGroup {
  readonly path: string;
  readonly name: Field;
  readonly min: Size | undefined;
  readonly max: Size | undefined;
}

/** The autoscaler takes every group that has all of these tags. */
export interface Discovery {
  readonly tags: readonly { readonly key: string; readonly value: string | undefined }[];
  readonly cluster: string | undefined;
  /** Set when EKS itself puts all of the tags on that cluster's managed groups. */
  readonly takesManagedGroups: boolean;
}

export interface ClusterAutoscaler {
  readonly isOnAws: boolean;
  /** The top-level input that holds its settings. */
  readonly input: "values" | "spec";
  readonly groups: readonly NamedGroup[];
  readonly discoveries: readonly Discovery[];
  /** Set when it has the chart's own tags, for a cluster whose name is not known yet. */
  readonly awaitsClusterName: boolean;
  /** False when it may take groups in a way that cannot be read. */
  readonly isComplete: boolean;
}

type Flags = Pick<ClusterAutoscaler, "groups" | "discoveries" | "isComplete">;

/** Undefined for any other resource. A Chart component is read through the Deployment that it makes. */
export function clusterAutoscaler(resource: Resource): ClusterAutoscaler | undefined {
  if (resource.type === RELEASE) return isAutoscalerChart(resource) ? readRelease(resource) : undefined;
  return resource.type === DEPLOYMENT ? readDeployment(resource) : undefined;
}

/** A local or renamed chart may be a wrapper, with other values. */
export function isAutoscalerChart({ inputs }: Resource): boolean {
  return (
    inputs.at("chart").string === "cluster-autoscaler" &&
    ["repositoryOpts", "fetchOpts"].some((key) => REPOSITORY.test(inputs.at(key, "repo").string ?? ""))
  );
}

/** Whether the chart gets values that its `values` may not show. */
export function hasOtherValues({ inputs }: Resource): boolean {
  const files = inputs.at("valueYamlFiles");
  return files.isUnknown || files.items.length > 0 || inputs.at("reuseValues").flag !== false;
}

function readRelease(release: Resource): ClusterAutoscaler {
  const values = release.inputs.at("values");
  const [name, tags] = [values.at("autoDiscovery", "clusterName"), values.at("autoDiscovery", "tags")];
  const [listed, extra, custom] = [
    values.at("autoscalingGroups"),
    values.at("extraArgs"),
    values.at("customArgs"),
  ];
  // The chart drops what follows an underscore, so that a flag can be given twice.
  const extraFlags = extra.keys
    .filter((key) => /^(nodes|node-group-auto-discovery)(_|$)/.test(key))
    .map((key) => prefixed(`--${key.split("_")[0]}=`, extra.at(key)));
  const flags = readFlags([...discoveryFlag(name, tags), ...extraFlags, ...custom.items]);
  const provider = values.at("cloudProvider");
  const groups = listed.items.map((group) => ({
    path: group.path,
    name: group.at("name"),
    min: sizeAt(group.at("minSize")),
    max: sizeAt(group.at("maxSize")),
  }));
  return {
    isOnAws: provider.isAbsent || provider.string === "aws",
    input: "values",
    groups: [...groups, ...flags.groups],
    discoveries: flags.discoveries,
    awaitsClusterName: name.isUnknown && tags.isAbsent,
    isComplete:
      flags.isComplete &&
      ![listed, extra, custom].some(({ isUnknown }) => isUnknown) &&
      !hasOtherValues(release),
  };
}

/** The flag that the chart makes of `autoDiscovery`. */
function discoveryFlag(name: Field, tags: Field): Field[] {
  const cluster = name.string;
  if (!cluster) return name.isUnknown && !tags.isAbsent ? [name] : [];
  if (tags.isAbsent) return [name.holding(`${DISCOVERY_FLAG}${ENABLED_TAG},${AUTOSCALER_PREFIX}${cluster}`)];
  const texts = (tags.items.length > 0 ? tags.items : [tags]).map(({ string }) => string);
  const text = texts.join().replace(CLUSTER_IN_TEMPLATE, () => cluster);
  return [tags.holding(texts.includes(undefined) || text.includes("{{") ? undefined : DISCOVERY_FLAG + text)];
}

function readDeployment({ inputs }: Resource): ClusterAutoscaler | undefined {
  const container = inputs
    .at("spec", "template", "spec", "containers")
    .items.find((each) =>
      [each.at("image"), each.at("command").items[0]].some((field) => PROGRAM.test(field?.string ?? "")),
    );
  if (container === undefined) return undefined;
  const words = [container.at("command"), container.at("args")].flatMap((list) =>
    list.isUnknown ? [list] : list.items,
  );
  // A flag's value may be the next word.
  const flags = words.map((word, index) => {
    const next = words[index + 1];
    return next !== undefined && /^--[\w-]+$/.test(word.string ?? "")
      ? prefixed(`${word.string}=`, next)
      : word;
  });
  return {
    isOnAws: flags.some(({ string }) => string === "--cloud-provider=aws"),
    input: "spec",
    awaitsClusterName: false,
    ...readFlags(flags),
  };
}

function prefixed(prefix: string, field: Field): Field {
  return field.string === undefined ? field : field.holding(prefix + field.string);
}

function readFlags(flags: readonly Field[]): Flags {
  // Kubernetes fills in $(NAME) from the container's environment.
  const readable = flags.filter(({ string }) => string?.includes("$(") === false);
  const texts = readable.map(({ string = "" }) => string);
  return {
    groups: readable.filter(({ string }) => string?.startsWith("--nodes=")).map(readNodesFlag),
    discoveries: after(DISCOVERY_FLAG, texts).map(readDiscovery),
    isComplete: readable.length === flags.length,
  };
}

/** It reads --nodes=MIN:MAX:NAME. */
function readNodesFlag(flag: Field): NamedGroup {
  const [min, max, ...name] = (flag.string ?? "").slice("--nodes=".length).split(":");
  const size = (bound: string, text: string | undefined): Size | undefined => {
    const given = sizeAt(flag.holding(text || undefined));
    return given && { ...given, path: `the ${bound} in ${flag.path}` };
  };
  return {
    path: flag.path,
    name: flag.holding(name.join(":")),
    min: size("minimum", min),
    max: size("maximum", max),
  };
}

function readDiscovery(text: string): Discovery {
  const tags = text.split(",").map((tag) => {
    const [key = "", ...value] = tag.split("=");
    return { key, value: value.join("=") || undefined };
  });
  const keys = tags.map(({ key }) => key);
  const [cluster] = [...discoveredClusters(keys), ...after(CLUSTER_PREFIX, keys)];
  const onManagedGroups = new Map([
    [ENABLED_TAG, "true"],
    [`${AUTOSCALER_PREFIX}${cluster}`, "owned"],
    [`${CLUSTER_PREFIX}${cluster}`, "owned"],
  ]);
  const takesManagedGroups = tags.every(
    ({ key, value }) => onManagedGroups.has(key) && [undefined, onManagedGroups.get(key)].includes(value),
  );
  return { tags, cluster, takesManagedGroups };
}
