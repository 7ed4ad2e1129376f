import type { Field } from "../../../core/field";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { wordsOf } from "../../../core/text";
import { typeChainOf } from "../../../core/urn";
import { type Cloud, type Kind, sizesAt } from "../cloud";
import { doubt, type Doubts, type Fault, fault, type IdleIgnores, type LostZeros } from "../faults";
import { type EksDetails, type NodePool, type Role, ROLES, type Sizes } from "../node-pool";
import { isKnown, type Size } from "../size";
import { EKS_PROVIDER, releaseOf, releaseOfStack, rulesOutAffectedRelease } from "./eks-release";
import { EKS_DEFAULTS } from "./eks-zeros";

// The components hold no nodes. What they were asked for is judged with their children.

export const MANAGED = "eks:index:ManagedNodeGroup";
export const CLUSTER = "eks:index:Cluster";
export const LEGACY = "eks:index:NodeGroup";
export const V2 = "eks:index:NodeGroupV2";
const DEFAULT = "the default of @pulumi/eks";
const DEFAULT_UNLESS_SET = "the default of @pulumi/eks, unless the program sets it";

/** The eks call that made a group. */
type Maker = Pick<EksDetails, "requested">;

const COMPONENT: Kind = { idleIgnores: [ignoredSizes], lostZeros: [askFor(requestOf)] };

export const eksComponents: Cloud = {
  [EKS_PROVIDER]: { lostZeros: [askFor(releaseOf)] },
  [MANAGED]: COMPONENT,
  [LEGACY]: COMPONENT,
  [V2]: COMPONENT,
  [CLUSTER]: { ...COMPONENT, lostZeros: [askFor(requestOf), zerosBesideOptions] },
};

/** Undefined when the engine is not shown the component's inputs. */
export function requestOf({ type, inputs }: Resource): Sizes | undefined {
  if (inputs.keys.length === 0) return undefined;
  if (type === MANAGED) return sizesAt(inputs.at("scalingConfig"), "minSize", "desiredSize", "maxSize");
  const options = inputs.at("nodeGroupOptions");
  return selfManagedSizes(type === CLUSTER && !options.isAbsent ? options : inputs);
}

/** A check that finds nothing. But what it asks for is a gap if it is encrypted, since a group is judged by that. */
function askFor(read: (resource: Resource) => unknown): (resource: Resource) => [] {
  return (resource) => (read(resource), []);
}

function selfManagedSizes(holder: Field): Sizes {
  return sizesAt(holder, "minSize", "desiredCapacity", "maxSize");
}

export function hasDefaultGroup({ inputs }: Resource): boolean {
  const switches = [
    inputs.at("skipDefaultNodeGroup"),
    inputs.at("autoMode", "enabled"),
    inputs.at("fargate"),
  ];
  return switches.every(({ flag }) => flag === false);
}

/** eks refuses a top-level size beside `nodeGroupOptions`, but tests it for truth, so a 0 slips through unused. */
function* zerosBesideOptions(cluster: Resource): Iterable<Fault<LostZeros>> {
  const { inputs } = cluster;
  const options = inputs.at("nodeGroupOptions");
  if (!options.isObject || !hasDefaultGroup(cluster)) return;

  const [outer, inner] = [selfManagedSizes(inputs), selfManagedSizes(options)];
  for (const role of ROLES) {
    const [asked, given] = [outer[role], inner[role] === undefined ? EKS_DEFAULTS[role] : inner[role].value];
    if (isKnown(asked) && asked.value === 0 && given !== undefined && given !== 0)
      yield fault("zeroBesideOptions", { asked, given, fromPath: inner[role]?.path });
  }
}

function* ignoredSizes({ type, inputs, ignoreChanges }: Resource): Iterable<Fault<IdleIgnores>> {
  const entries = ignoreChanges.filter((entry) =>
    /\b(scaling config|(min|max|desired) (size|capacity))\b/.test(wordsOf(entry).join(" ")),
  );
  if (entries.length === 0) return;
  const option = (type === CLUSTER ? inputs.at("nodeGroupOptions") : inputs).at("ignoreScalingChanges");
  if (option.flag !== true)
    yield fault("ignoredOnComponent", {
      entries,
      optionPath: type === LEGACY ? undefined : option.path,
      ...(type === CLUSTER && inputs.at("nodeGroupOptions").isAbsent && { mustMove: true }),
    });
}

/** eks fills in each size on its own, so a minimum of 0 alone still starts nodes. */
export function* defaultSizeBesideZero(_: Resource, pools: readonly NodePool[]): Iterable<Fault<Doubts>> {
  for (const { min, desired, max, eks } of pools) {
    const isHidden = desired?.origin === DEFAULT_UNLESS_SET;
    // An ignored size may be one that the group has since reached.
    const isDefault = isHidden ? !desired.isIgnored : desired?.origin === DEFAULT;
    const argument = eks === undefined ? "desiredCapacity" : "scalingConfig.desiredSize";
    if (isDefault && isKnown(min) && min.value === 0 && (max?.value ?? Infinity) >= EKS_DEFAULTS.desired)
      yield doubt("defaultSizeBesideZero", { min, argument, isHidden });
  }
}

/** Undefined for a group that eks did not make. Other groups can be given the same parent, so the name counts. */
export function selfManagedMaker(
  child: Resource,
  suffix: string,
  { parentOf }: ReaderContext,
): Maker | undefined {
  const parent = parentOf(child);
  if (parent === undefined || ![LEGACY, V2, CLUSTER].includes(parent.type)) return undefined;
  return parent.name + suffix === child.name ? { requested: requestOf(parent) } : undefined;
}

/** The same for a managed node group. */
export function managedMaker(child: Resource, context: ReaderContext): EksDetails | undefined {
  const ancestors = typeChainOf(child.urn).slice(0, -1).join("$");
  // Before 3.0.0, createManagedNodeGroup() made no component, and put the group under the cluster.
  const isFromFunction =
    ancestors.endsWith(CLUSTER) || ancestors.endsWith(`${CLUSTER}$aws:eks/cluster:Cluster`);
  const parent = ancestors.endsWith(MANAGED) ? context.parentOf(child) : undefined;
  if (!isFromFunction && parent?.name !== child.name) return undefined;

  const releases = [
    parent === undefined ? {} : releaseOf(parent),
    releaseOfStack(context),
    rulesOutAffectedRelease(child.provider) ? { replacesZeros: false } : {},
  ];
  return {
    requested: parent && requestOf(parent),
    release: releases.find(({ replacesZeros }) => replacesZeros !== undefined) ?? {},
  };
}

/** Marks the sizes of a component's child that eks, and not the user, may have chosen. */
export function withEksOrigins(sizes: Sizes, maker: Maker | undefined): Sizes {
  if (maker === undefined) return sizes;
  const marked = (role: Role): Size | undefined => {
    const size = sizes[role];
    return size?.value === EKS_DEFAULTS[role] ? { ...size, origin: originOf(maker.requested, role) } : size;
  };
  return { min: marked("min"), desired: marked("desired"), max: marked("max") };
}

function originOf(requested: Sizes | undefined, role: Role): string | undefined {
  if (requested === undefined) return DEFAULT_UNLESS_SET;
  if (requested[role] === undefined) return DEFAULT;
  return requested[role].value === 0 ? "the default of @pulumi/eks, in place of the program's 0" : undefined;
}

/** What eks will make of a request, for when the child's own sizes are unknown. */
export function withEksDefaults(requested: Sizes): Sizes {
  const sized = (role: Role, path: string): Size =>
    requested[role] ?? { path, value: EKS_DEFAULTS[role], isIgnored: false, isSecret: false };
  return {
    min: sized("min", "minSize"),
    desired: sized("desired", "desiredCapacity"),
    max: sized("max", "maxSize"),
  };
}
