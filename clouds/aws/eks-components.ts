import type { Field } from "../../core/field";
import { either, safe, type Wording } from "../../core/fix";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { typeChainOf } from "../../core/urn";
import { type NodePool, type Role, type Sizes, sizesAt } from "../pool";
import type { Size } from "../size";

// The components hold no nodes. What they were asked for is judged with their children.

export const MANAGED = "eks:index:ManagedNodeGroup";
export const CLUSTER = "eks:index:Cluster";
export const LEGACY = "eks:index:NodeGroup";
export const V2 = "eks:index:NodeGroupV2";
export const DEFAULT = "the default of @pulumi/eks";
export const DEFAULT_UNLESS_SET = "the default of @pulumi/eks, unless the program sets it";

/** What every eks component uses for a size that is left out, each on its own. */
export const EKS_DEFAULTS: Readonly<Record<Role, number>> = { min: 1, desired: 2, max: 2 };

/** Any of these makes a ManagedNodeGroup write a template of its own. */
export const TEMPLATE_ARGUMENTS = [
  ...["kubeletExtraArgs", "bootstrapExtraArgs", "bottlerocketSettings", "nodeadmExtraOptions"],
  ...["enableIMDSv2", "userData", "amiId", "enableEfaSupport"],
];

/** The eks call that made a group. */
type Maker = Pick<NodePool, "requested">;

const moveIntoOptions = safe(
  "moveIntoOptions",
  "On an eks.Cluster that goes in nodeGroupOptions, so move every setting of the nodes there too: eks refuses most of them beside it, and drops nodeRootVolumeEncrypted in silence.",
);

/** A component fills in a count that is left out, and passes no `ignoreChanges` on to its group. */
export function adviceToIgnoreInside(
  mayMove = false,
  option = "ignoreScalingChanges on the eks component",
): Wording {
  return either(
    [safe("ignoreScalingChanges", `Set ${option} (@pulumi/eks 3.0.0 or later).`), mayMove && moveIntoOptions],
    safe(
      "ignoreOnChild",
      "Give the group inside the component its own ignoreChanges, with the option transforms.",
    ),
  );
}

/** Undefined when the engine is not shown the component's inputs. */
export function requestOf({ type, inputs }: Resource): Sizes | undefined {
  if (inputs.keys.length === 0) return undefined;
  if (type === MANAGED) return sizesAt(inputs.at("scalingConfig"), "minSize", "desiredSize", "maxSize");
  const options = inputs.at("nodeGroupOptions");
  return selfManagedSizes(type === CLUSTER && !options.isAbsent ? options : inputs);
}

export function selfManagedSizes(holder: Field): Sizes {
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
export function managedMaker(
  child: Resource,
  context: ReaderContext,
): (Maker & { component?: Resource }) | undefined {
  const ancestors = typeChainOf(child.urn).slice(0, -1).join("$");
  // Before 3.0.0, createManagedNodeGroup() made no component, and put the group under the cluster.
  if (ancestors.endsWith(CLUSTER) || ancestors.endsWith(`${CLUSTER}$aws:eks/cluster:Cluster`)) return {};
  const component = ancestors.endsWith(MANAGED) ? context.parentOf(child) : undefined;
  return component?.name === child.name ? { component, requested: requestOf(component) } : undefined;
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
