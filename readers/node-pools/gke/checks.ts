import type { Field } from "../../../core/field";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { type Checks, onEach } from "../cloud";
import { type Conflicts, doubt, type Doubts, type Fault, fault } from "../faults";
import { defaultSize, isKnown, isPositive, sizeAt, sizeUnless } from "../size";
import { autopilotOf, autoProvisioningOf, clusterOf, hasDefaultPool, isNative, placeOf } from "./cluster";
import { givenBounds, switchOf } from "./pool";

// What only GKE, or its provider, refuses.

export const POOL_CHECKS: Checks = {
  conflicts: [onAutopilot, ...onEach(writtenPool, bothCounts, mixedBounds, upgradeSettings)],
  doubts: onEach(writtenPool, emptyAutoscaling),
};

export const CLUSTER_CHECKS: Checks = {
  conflicts: [...onEach(writtenInlinePools, bothCounts, mixedBounds, upgradeSettings), besideInlinePools],
  doubts: [...onEach(writtenInlinePools, emptyAutoscaling), missingInitialCount, missingClusterLimits],
};

function writtenPool({ inputs }: Resource): Field[] {
  return isReadBack(inputs) ? [] : [inputs];
}

function writtenInlinePools({ inputs }: Resource): Field[] {
  return isReadBack(inputs) ? [] : inputs.at("nodePools").items.filter(({ isObject }) => isObject);
}

export function hasWrittenPools(cluster: Resource): boolean {
  return cluster.inputs.at("nodePools").items.length > 0 && !isReadBack(cluster.inputs);
}

/**
 * Whether inputs plainly came from GKE, as after an import, or may have where a sign of that cannot be read. GKE
 * reports together what it would not take together.
 */
function isReadBack(inputs: Field): boolean {
  const pools = inputs.at("nodePools").items;
  const count = inputs.at("initialNodeCount");
  const hasGroups = (pool: Field): boolean =>
    ["instanceGroupUrls", "managedInstanceGroupUrls"].some(
      (key) => pool.at(key).isUnknown || pool.at(key).items.length > 0,
    );
  const repeatsCount = (pool: Field): boolean => {
    const [name, initial] = [pool.at("name"), pool.at("initialNodeCount")];
    const own = initial.isAbsent ? pool.at("nodeCount") : initial;
    const mayBeEqual = own.isUnknown || count.isUnknown ? !own.isAbsent : own.number === count.number;
    return (name.isUnknown || name.string === "default-pool") && mayBeEqual;
  };
  const hasCount = count.isUnknown || (count.number ?? 0) > 0;
  return [inputs, ...pools].some(hasGroups) || (hasCount && pools.some(repeatsCount));
}

function* onAutopilot(pool: Resource, _: unknown, context: ReaderContext): Iterable<Fault<Conflicts>> {
  const cluster = clusterOf(pool, context);
  if (cluster !== undefined && autopilotOf(cluster).flag === true)
    yield fault("poolOnAutopilot", { cluster: placeOf(pool).address.cluster ?? "" });
}

function* besideInlinePools(cluster: Resource): Iterable<Fault<Conflicts>> {
  const { inputs } = cluster;
  const pools = inputs.at("nodePools");
  if (!hasWrittenPools(cluster)) return;

  const autopilot = autopilotOf(cluster);
  if (autopilot.flag === true && !isNative(cluster))
    yield fault("inlinePoolsOnAutopilot", { path: autopilot.path }, pools);
  // Ignoring the count is the only safe way for a cluster that exists, and a check of the stack tells if it is new.
  const initial = sizeAt(inputs.at("initialNodeCount"));
  if (isPositive(initial) && !initial.isIgnored) yield fault("clusterCountBesidePools", { initial }, pools);
  // The provider fills an empty block with its defaults.
  const nodeConfig = inputs.at("nodeConfig");
  if (isNative(cluster) ? nodeConfig.keys.length > 0 : nodeConfig.isObject)
    yield fault("nodeConfigBesidePools", {}, nodeConfig, pools);
}

function* missingInitialCount(cluster: Resource): Iterable<Fault<Doubts>> {
  const count = cluster.inputs.at("initialNodeCount");
  if (hasDefaultPool(cluster) && !count.isIgnored && sizeUnless(0, count) === undefined)
    yield doubt("clusterWithoutNodes", { path: count.path });
}

/** Recent clusters can take their limits from compute classes instead, so this only warns. */
function* missingClusterLimits(cluster: Resource): Iterable<Fault<Doubts>> {
  const { block, toggle } = autoProvisioningOf(cluster) ?? {};
  if (toggle === undefined || block?.at("defaultComputeClassEnabled").flag !== false) return;
  const limits = block.at("resourceLimits");
  const types = limits.items.map((limit) => limit.at("resourceType").string);
  if (limits.isUnknown || types.includes(undefined) || (types.includes("cpu") && types.includes("memory")))
    return;
  yield doubt("provisioningWithoutLimits", { switchPath: toggle.path, path: limits.path });
}

function* bothCounts(pool: Field): Iterable<Fault<Conflicts>> {
  const initial = sizeUnless(0, pool.at("initialNodeCount"));
  const count = sizeUnless(0, pool.at("nodeCount"));
  if (isKnown(initial) && isKnown(count))
    yield fault("bothCounts", { initial, count, isInline: pool.path !== "" }, initial, count);
}

function* emptyAutoscaling(pool: Field, resource: Resource): Iterable<Fault<Doubts>> {
  const block = pool.at("autoscaling");
  if (!isNative(resource) && block.isObject && block.keys.length === 0)
    yield doubt("emptyAutoscaling", { path: block.path, maxPath: block.at("maxNodeCount").path });
}

function* mixedBounds(pool: Field, resource: Resource): Iterable<Fault<Conflicts>> {
  const block = pool.at("autoscaling");
  if (!switchOf(block, isNative(resource))) return;
  const { min, max, totalMin, totalMax } = givenBounds(block);
  const perZone = [max, min].find(isPositive);
  const total = [totalMax, totalMin].find(isPositive);
  if (perZone === undefined || total === undefined) return;
  // The API is known to refuse two maximums. For other mixtures there are only its docs.
  yield (perZone === max && total === totalMax ? fault : doubt)(
    "mixedBounds",
    { perZone, total },
    perZone,
    total,
  );
}

function* upgradeSettings(pool: Field, resource: Resource): Iterable<Fault<Conflicts>> {
  const settings = pool.at("upgradeSettings");
  if (!settings.isObject) return;
  const strategy = settings.at("strategy");
  const strategyPath = strategy.path;
  const fields = [settings.at("maxSurge"), settings.at("maxUnavailable")];
  const [surge, unavailable] = fields.map(
    (field) =>
      sizeAt(field) ??
      (isNative(resource) ? undefined : defaultSize(field, 0, "the provider's default on create")),
  );
  // These refusals are the gcp provider's own.
  const refusal = isNative(resource) ? doubt : fault;

  const size = [surge, unavailable].find(isPositive);
  if (strategy.string === "BLUE_GREEN" && size !== undefined)
    yield refusal("surgeBesideBlueGreen", { size, strategyPath }, size);
  if (!strategy.isAbsent && strategy.string !== "SURGE") return;

  const blueGreen = settings.at("blueGreenSettings");
  if (blueGreen.isObject)
    yield refusal("blueGreenBesideSurge", { path: blueGreen.path, strategyPath }, blueGreen, strategy);
  if (isKnown(surge) && isKnown(unavailable) && surge.value === 0 && unavailable.value === 0) {
    // On update, a number that is left out keeps its value.
    yield (fields.some(({ isAbsent }) => isAbsent) ? doubt : fault)(
      "noSurge",
      { surge, unavailable },
      surge,
      unavailable,
    );
  }
}
