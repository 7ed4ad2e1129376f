import { either, sentences } from "../../core/fix";
import { listOf, quote } from "../../core/text";
import { usableAddresses } from "../../readers/networks/range";
import { addressesOf, fitsUntilUpgrade, type Peak, type Shortage } from "../../readers/networks/shortage";
import type { Fight, Scaler } from "../../readers/node-pools/fight";
import { isKnown } from "../../readers/node-pools/size";
import { fix as poolFix } from "./node-pool-fixes";
import { fix } from "./scaling-fixes";
import { adviceToSet } from "./size-advice";
import { describe, figure, nodes } from "./wording";

// The messages that one policy gives where one resource shows the fault, and another where it takes two.

const MOST_TAGS = 5;

const SCALERS: Readonly<Record<Scaler, (name: string) => string>> = {
  tags: () => "the group is tagged for the cluster autoscaler",
  batch: () => "Batch scales a managed environment itself",
  clusterAutoscaler: (name) => `the cluster autoscaler ${name} scales the group`,
  scalingPolicy: (name) => `the policy ${name} scales the group`,
  capacityProvider: (name) => `the ECS capacity provider ${name} scales the group`,
  computeAutoscaler: (name) => `the autoscaler ${name} scales the group`,
};

export function describeFight({ count, scaler, by = "", pool: { limits, eks } }: Fight): string {
  const isEks = limits.resendsCount === "always";
  const harm =
    scaler === "batch"
      ? "After a refresh, an update sends that count again, which Batch refuses while it runs more."
      : `After a refresh, each update resizes the group back to that count${isEks ? ", and so does any change of its bounds" : ""}.`;
  // An eks component fills in a count that is left out, and passes no ignoreChanges on to its group.
  const advice = limits.hasOptionalCount
    ? poolFix.leaveCountOut(count.path)
    : isEks && eks === undefined
      ? poolFix.ignoreCount(count.path)
      : either(
          sentences(
            poolFix.ignoreScalingChanges("ignoreScalingChanges on the eks component"),
            !isEks && poolFix.moveIntoOptions(),
          ),
          poolFix.ignoreOnChild(),
        );
  return sentences(
    `${describe(count)}, but ${SCALERS[scaler](quote(by))}.`,
    harm,
    advice,
    isEks && fix.refreshLaterEdits(),
  );
}

export function describePeak({ size, zones }: Peak): string {
  return (
    describe(size) + (zones > 1 ? ` in each of ${zones} zones, ${figure(size.value * zones)} in all` : "")
  );
}

export function describeShortage(shortage: Shortage, outcome?: string): string {
  const { zones, range, perNode, pods, others, upgrade, fits, neededPrefix } = shortage;
  const takers = [
    `the pool takes ${figure(addressesOf(shortage))}`,
    ...(others > 0 ? [`the other pools ${figure(others)}`] : []),
    ...(upgrade > 0 ? [`an upgrade's surge ${figure(upgrade)}`] : []),
  ];
  const each =
    perNode === 1 ? "1 address" : `${perNode} addresses${pods === undefined ? "" : ` for its ${pods} pods`}`;
  const room =
    fits === 0 ? "too few addresses" : `addresses for only ${nodes(fits)}${zones > 1 ? " in each" : ""}`;
  return sentences(
    `${describePeak(shortage)}, but there are ${room}.`,
    `${range.path} of ${quote(range.owner)} is a /${range.prefix}, with ${figure(usableAddresses(range))} usable addresses.`,
    `Each node takes ${each}, so ${listOf(takers)}.`,
    outcome ??
      (fitsUntilUpgrade(shortage) ? "An upgrade at that size fails." : "The pool cannot reach that size."),
    fix.widenRangeIfNew(`/${neededPrefix}`),
    "A running cluster often cannot change a range, and an edit of one may replace the cluster.",
    adviceToFit(shortage),
  );
}

function adviceToFit({ pool, role, size, range, others, upgrade, fits }: Shortage): string | undefined {
  const { min } = pool;
  const path = isKnown(min) && min.value > fits ? `${min.path} and ${size.path}` : size.path;
  if (fits > 0) return adviceToSet(pool, role, { ...size, path }, `at most ${fits}`);
  const room = usableAddresses(range) - upgrade;
  return others > 0 && room > 0
    ? poolFix.setMaximum("the pools' maximums", `sizes that take at most ${figure(room)} addresses together`)
    : undefined;
}

export function describeProvisioningClash({ switchPath }: { switchPath: string }): string {
  return `${switchPath} is true, but the cluster's nodeProvisioningProfile.mode is Auto. AKS documents that the two do not go together. ${fix.turnAutoscalingOff(switchPath)}`;
}

/** 'the tag "a"', or 'the tags "a" and "b"'. A long list is cut, so that the fix after it is still printed. */
export function listTags(tags: readonly string[]): string {
  const shown = tags.slice(0, MOST_TAGS).map(quote);
  const rest = tags.length > MOST_TAGS ? [`${tags.length - MOST_TAGS} more`] : [];
  return `the ${tags.length === 1 ? "tag" : "tags"} ${listOf([...shown, ...rest])}`;
}
