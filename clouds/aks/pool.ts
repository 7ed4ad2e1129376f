import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import { withoutApiVersion } from "../../core/urn";
import { UNKNOWN } from "../../core/wire";
import { isSetTo, type Machines, textsAt } from "../machines";
import { type NodePool, outsideBounds, sizesAt, type Traits } from "../pool";
import { defaultSize, isPositive, type Size, sizeAt, sizeUnless } from "../size";

const CLASSIC: Traits = {
  cloud: "AKS",
  highest: 1000,
  ...outsideBounds("refusedOnCreate"),
  pinnedCount: "resizes",
  hasOptionalCount: true,
  count: "nodeCount",
  sendsCount: "whenChanged",
};
/** The API sometimes insists on a count, so here it cannot be left out. */
const NATIVE: Traits = {
  ...CLASSIC,
  ...outsideBounds("doubtedOnCreate"),
  hasOptionalCount: false,
  count: "count",
  sendsCount: "withPool",
  mayIgnoreCount: true,
};
const SYSTEM = { cloud: "An AKS System pool", lowest: { min: 1, desired: 1, max: 1 } };
const DEFAULT_POOL: Traits = {
  ...CLASSIC,
  ...SYSTEM,
  sendsCount: "withPool",
  fillsInCount: true,
  pinnedCount: "stopsUpdates",
};

export const CLUSTER = "azure:containerservice/kubernetesCluster:KubernetesCluster";
export const POOL = "azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool";
export const NATIVE_CLUSTER = "azure-native:containerservice:ManagedCluster";
export const NATIVE_POOL = "azure-native:containerservice:AgentPool";

export function readPools({ type, inputs }: Resource): NodePool[] {
  switch (withoutApiVersion(type)) {
    case CLUSTER:
      return [inputs.at("defaultNodePool")]
        .filter(({ isObject }) => isObject)
        .map((block) => classicPool(block, DEFAULT_POOL));
    case NATIVE_CLUSTER:
      return inputs
        .at("agentPoolProfiles")
        .items.map((block) => readNativePool(block, block.at("name").string));
    default:
      return [type === POOL ? readExtraPool(inputs) : readNativePool(inputs, "")];
  }
}

function readExtraPool(field: Field): NodePool {
  const pool = classicPool(field, traitsFor(field, CLASSIC));
  if (!pool.autoscaling) return pool;

  const min = pool.min ?? (pool.traits.lowest && unwritten(field.at("minCount")));
  if (pool.max !== undefined && pool.max.value !== 0) return { ...pool, min };
  // The provider compares the minimum with a missing maximum as with 0, and checks no further on create.
  const max = pool.max ?? defaultSize(field.at("maxCount"), 0, "the provider's default");
  return { ...pool, min, max: isPositive(min) ? max : undefined };
}

function readNativePool(field: Field, key: string | undefined): NodePool {
  const scale = field.at("virtualMachinesProfile", "scale");
  if (scale.isObject)
    return { key, traits: traitsFor(field, NATIVE), block: field, ...sizesOfMachines(scale) };
  const desired = sizeAt(field.at("count"));
  return {
    key,
    traits: traitsFor(field, NATIVE),
    block: field,
    ...autoscalingOf(field),
    desired,
    pinned: desired,
  };
}

/** azurerm 4 renamed the switch, which is @pulumi/azure 6. azure-native keeps the earlier name. */
export function switchOf(pool: Field): Field {
  const [current, earlier] = [pool.at("autoScalingEnabled"), pool.at("enableAutoScaling")];
  return earlier.isAbsent || current.flag !== false ? current : earlier;
}

export function says(field: Field, word: string): boolean {
  return field.string?.toLowerCase() === word.toLowerCase();
}

/** A pool of the type VirtualMachines has sizes for each kind of machine, which add up. */
function sizesOfMachines(scale: Field): Partial<NodePool> {
  const [manual, automatic] = [scale.at("manual"), scale.at("autoscale")];
  const scaled = automatic.isObject || automatic.isUnknown ? [automatic] : automatic.items;
  const counts = (manual.isUnknown ? [manual] : manual.items).map((entry) => entry.at("count"));
  const bound = (key: string): Size | undefined =>
    sizeAt(sumOf([...scaled.map((entry) => entry.at(key)), ...counts], scale));
  if (scaled.length > 0) return { autoscaling: true, min: bound("minCount"), max: bound("maxCount") };
  const countField = sumOf(counts, manual);
  return { autoscaling: false, countField, desired: sizeAt(countField) };
}

/** The one field, or else `holder` with the sum of them all. */
function sumOf(fields: readonly Field[], holder: Field): Field {
  const [first = holder.holding(undefined), second] = fields;
  const sum = fields.reduce((total, { isAbsent, number = NaN }) => total + (isAbsent ? 0 : number), 0);
  return second === undefined ? first : holder.holding(Number.isNaN(sum) ? UNKNOWN : sum, fields);
}

function classicPool(field: Field, traits: Traits): NodePool {
  const count = field.at("nodeCount");
  // With autoscaling, the provider starts a pool with a count of 0 at its minimum.
  const desired = switchOf(field).flag === false ? (sizeAt(count) ?? unwritten(count)) : sizeUnless(0, count);
  return { key: "", traits, block: field, ...autoscalingOf(field), desired, pinned: desired };
}

/** The provider sends 0 for a size that is left out. */
function unwritten(field: Field): Size {
  return defaultSize(field, 0, "the provider's default on create or replace");
}

function autoscalingOf(pool: Field): Partial<NodePool> {
  const { flag, isIgnored } = switchOf(pool);
  return {
    autoscaling: flag,
    ignoresAutoscaling: isIgnored,
    ...(flag && sizesAt(pool, "minCount", undefined, "maxCount")),
  };
}

function traitsFor(pool: Field, traits: Traits): Traits {
  return says(pool.at("mode"), "System") ? { ...traits, ...SYSTEM } : traits;
}

export function machines(block: Field): Machines {
  const priority = block.at(block.at("priority").isAbsent ? "scaleSetPriority" : "priority");
  const sizes = block.at("virtualMachinesProfile", "scale", "manual").items.map((each) => each.at("size"));
  return {
    instanceTypes: textsAt(block.at("vmSize"), ...sizes),
    isSpot: isSetTo(priority, "spot"),
    version: block.at("orchestratorVersion").string,
  };
}
