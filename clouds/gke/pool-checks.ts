import type { Field } from "../../core/field";
import { either, losesNodes, safe, setting } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { COMPATIBLE, defineCheck, doubt, fault, PLAUSIBLE } from "../check";
import { setMaximum, setNumber } from "../fixes";
import type { NodePool } from "../pool";
import { defaultSize, isKnown, isPositive, type Size, sizeAt, sizeUnless } from "../size";
import { describe } from "../wording";
import { isNative } from "./cluster";
import { givenBounds, switchOf } from "./pool";
import { REFUSED_TOGETHER, writtenPools } from "./written";

// What GKE, or its provider, refuses in any pool.

const bothCounts = defineCheck({
  id: "bothCounts",
  policy: COMPATIBLE,
  summary: "Both `initialNodeCount` and `nodeCount`. A 0 counts as not set",
  *find(resource, pools) {
    for (const block of writtenPools(resource, pools)) {
      const [initial, count] = [
        sizeUnless(0, block.at("initialNodeCount")),
        sizeUnless(0, block.at("nodeCount")),
      ];
      if (isKnown(initial) && isKnown(count))
        yield fault({ initial, count, isInline: block.path !== "" }, initial, count);
    }
  },
  message: ({ initial, count, isInline }) => [
    `${describe(initial)} and ${describe(count)}. The provider ${REFUSED_TOGETHER}`,
    safe(
      "removeInitialCount",
      `Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the ${isInline ? "cluster" : "pool"}.`,
    ),
  ],
});

const mixedBounds = defineCheck({
  id: "mixedBounds",
  policy: COMPATIBLE,
  summary: "Bounds both for each zone and in total. Only two maximums are certain to fail",
  *find(resource, pools) {
    for (const autoscaling of writtenPools(resource, pools).map((block) => block.at("autoscaling"))) {
      if (!switchOf(autoscaling, isNative(resource))) continue;
      const { min, max, totalMin, totalMax } = givenBounds(autoscaling);
      const [perZone, total] = [[max, min].find(isPositive), [totalMax, totalMin].find(isPositive)];
      if (perZone && total)
        yield (perZone === max && total === totalMax ? fault : doubt)({ perZone, total }, perZone, total);
    }
  },
  message: ({ perZone, total }) => [
    `${describe(perZone)} and ${describe(total)}. GKE takes bounds for each zone or in total, not both.`,
    losesNodes(
      "keepOneKindOfBounds",
      "Remove one kind of bounds. A pool that runs more than the maximum that is left shrinks.",
    ),
  ],
});

const surgeBesideBlueGreen = defineCheck({
  id: "surgeBesideBlueGreen",
  policy: COMPATIBLE,
  summary: "The strategy `BLUE_GREEN` with `maxSurge` or `maxUnavailable` above 0",
  *find(resource, pools) {
    for (const { strategy, sizes, refusal } of upgradesOf(resource, pools)) {
      const size = sizes.find(isPositive);
      if (strategy.string === "BLUE_GREEN" && size !== undefined)
        yield refusal({ size, strategyPath: strategy.path }, size);
    }
  },
  message: ({ size, strategyPath }) => [
    `${describe(size)}, but ${strategyPath} is BLUE_GREEN, which takes no surge settings. This fails on create or replace.`,
    safe("removeSurgeSettings", "Remove maxSurge and maxUnavailable."),
  ],
});

const blueGreenBesideSurge = defineCheck({
  id: "blueGreenBesideSurge",
  policy: COMPATIBLE,
  summary: "`blueGreenSettings` without that strategy",
  *find(resource, pools) {
    for (const { settings, strategy, isSurge, refusal } of upgradesOf(resource, pools)) {
      const blueGreen = settings.at("blueGreenSettings");
      if (isSurge && blueGreen.isObject)
        yield refusal({ path: blueGreen.path, strategyPath: strategy.path }, blueGreen, strategy);
    }
  },
  message: ({ path, strategyPath }) => [
    `${path} is set, but the strategy is SURGE. This fails on create or replace.`,
    either(
      safe("removeBlueGreenSettings", "Remove blueGreenSettings."),
      safe(
        "chooseBlueGreen",
        `Set ${strategyPath} to "BLUE_GREEN", without maxSurge or maxUnavailable.`,
        setting(strategyPath, "BLUE_GREEN"),
      ),
    ),
  ],
});

const noSurge = defineCheck({
  id: "noSurge",
  policy: COMPATIBLE,
  summary: "A surge upgrade with `maxSurge` and `maxUnavailable` both 0",
  *find(resource, pools) {
    for (const { isSurge, sizes } of upgradesOf(resource, pools)) {
      const [surge, unavailable] = sizes;
      if (
        !isSurge ||
        !isKnown(surge) ||
        !isKnown(unavailable) ||
        surge.value !== 0 ||
        unavailable.value !== 0
      )
        continue;
      // On update, a number that is left out keeps its value.
      yield ((surge.origin ?? unavailable.origin) ? doubt : fault)(
        { surge, unavailable },
        surge,
        unavailable,
      );
    }
  },
  message: ({ surge, unavailable }) => [
    `${describe(surge)} and ${describe(unavailable)}. A surge upgrade needs one of them above 0.`,
    setNumber(surge.path, "1"),
  ],
});

const emptyAutoscaling = defineCheck({
  id: "emptyAutoscaling",
  policy: PLAUSIBLE,
  summary: "An empty `autoscaling`",
  *find(resource, pools) {
    for (const autoscaling of writtenPools(resource, pools).map((block) => block.at("autoscaling")))
      if (!isNative(resource) && autoscaling.isObject && autoscaling.keys.length === 0)
        yield doubt({ path: autoscaling.path, maxPath: autoscaling.at("maxNodeCount").path });
  },
  message: ({ path, maxPath }) => [
    `${path} is empty. Recent providers send that as autoscaling with no maximum, which GKE refuses.`,
    either(
      setMaximum(maxPath, "at least 1"),
      losesNodes("removeEmptyAutoscaling", "Remove the block, which turns autoscaling off."),
    ),
  ],
});

export const POOL_CHECKS = [
  bothCounts,
  mixedBounds,
  surgeBesideBlueGreen,
  blueGreenBesideSurge,
  noSurge,
  emptyAutoscaling,
];

interface Upgrade {
  readonly settings: Field;
  readonly strategy: Field;
  readonly isSurge: boolean;
  /** `maxSurge` and `maxUnavailable`. */
  readonly sizes: readonly (Size | undefined)[];
  /** The refusals of a strategy are the gcp provider's own. */
  readonly refusal: typeof fault;
}

function upgradesOf(resource: Resource, pools: readonly NodePool[]): Upgrade[] {
  const native = isNative(resource);
  const sizeOf = (field: Field): Size | undefined =>
    sizeAt(field) ?? (native ? undefined : defaultSize(field, 0, "the provider's default on create"));
  return writtenPools(resource, pools)
    .map((block) => block.at("upgradeSettings"))
    .filter(({ isObject }) => isObject)
    .map((settings) => {
      const strategy = settings.at("strategy");
      const sizes = [settings.at("maxSurge"), settings.at("maxUnavailable")].map(sizeOf);
      return {
        settings,
        strategy,
        isSurge: strategy.isAbsent || strategy.string === "SURGE",
        sizes,
        refusal: native ? doubt : fault,
      };
    });
}
