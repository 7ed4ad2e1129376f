import { ifNew, safe, type Wording } from "../core/fix";
import { listOf, quote } from "../core/text";
import { prefixFor, type Range, usableAddresses } from "./address-range";
import { adviceToSet } from "./advice";
import { setMaximum } from "./fixes";
import type { NodePool } from "./pool";
import { isKnown, isPositive, type KnownSize } from "./size";
import { describe, figure, nodes } from "./wording";

/** A number of nodes, or a percentage of the pool. */
export interface Amount {
  readonly value: number;
  readonly isShare: boolean;
}

/** The most that a pool may run: its maximum, or its count if it does not scale. */
export interface Peak {
  readonly pool: NodePool;
  readonly role: "max" | "desired";
  readonly size: KnownSize;
  /** How many times the size counts. */
  readonly zones: number;
}

/** What a pool at its peak takes of a range. */
export interface Demand extends Peak {
  readonly perNode: number;
  /** The pods on a node, where `perNode` follows from that. */
  readonly pods?: number;
  readonly surge?: Amount;
}

/** A range that is too small, told from the side of the pool that takes the most. */
export interface Shortage extends Omit<Demand, "surge"> {
  readonly range: Range;
  /** The addresses that the other pools take, and those that an upgrade adds. */
  readonly others: number;
  readonly upgrade: number;
  /** The largest size that leaves room for both. It may be 0. */
  readonly fits: number;
  /** The prefix that would hold everything. */
  readonly neededPrefix: number;
}

export function peakOf(pool: NodePool, zones = 1): Peak | undefined {
  if (pool.autoscaling === undefined) return undefined;
  const role = pool.autoscaling ? "max" : "desired";
  const size = pool[role];
  // A pool may run any number in place of a count that is ignored.
  if (role === "desired" && size?.isIgnored) return undefined;
  return isPositive(size) ? { pool, role, size, zones: pool.hasTotalBounds ? 1 : zones } : undefined;
}

/** Undefined if the range holds all the pools, and an upgrade of any one of them. Gives the pool that it names, too. */
export function shortageOf<Each extends Demand>(
  range: Range,
  demands: readonly Each[],
): [Shortage, Each] | undefined {
  const [largest, ...rest] = demands.toSorted((a, b) => addressesOf(b) - addressesOf(a));
  if (largest === undefined) return undefined;
  const others = rest.reduce((sum, each) => sum + addressesOf(each), 0);
  const othersUpgrade = rest.reduce((most, each) => Math.max(most, upgradeOf(each)), 0);
  const upgrade = Math.max(othersUpgrade, upgradeOf(largest));
  const needed = addressesOf(largest) + others + upgrade;
  if (needed <= usableAddresses(range)) return undefined;

  const { pool, role, size, zones, perNode, pods, surge } = largest;
  const room = usableAddresses(range) - others;
  const nodes = Math.min(leavingRoomFor(surge, Math.floor(room / perNode)), (room - othersUpgrade) / perNode);
  const fits = Math.max(0, Math.floor(nodes / zones));
  const neededPrefix = prefixFor(needed, range);
  return [{ pool, role, size, zones, perNode, pods, range, others, upgrade, fits, neededPrefix }, largest];
}

/** Whether the pools would fit, if they were never upgraded. */
export function fitsUntilUpgrade(shortage: Shortage): boolean {
  return addressesOf(shortage) + shortage.others <= usableAddresses(shortage.range);
}

function addressesOf({ size, zones, perNode }: Demand): number {
  return size.value * zones * perNode;
}

function upgradeOf({ surge, size, perNode }: Demand): number {
  if (surge === undefined) return 0;
  return perNode * (surge.isShare ? Math.ceil((size.value * surge.value) / 100) : surge.value);
}

/** The largest pool that, with its surge, is at most this many nodes. */
function leavingRoomFor(surge: Amount | undefined, nodes: number): number {
  return surge?.isShare ? (nodes * 100) / (100 + surge.value) : nodes - (surge?.value ?? 0);
}

export function describePeak({ size, zones }: Peak): string {
  return (
    describe(size) + (zones > 1 ? ` in each of ${zones} zones, ${figure(size.value * zones)} in all` : "")
  );
}

export function describeShortage(shortage: Shortage, outcome?: string): Wording {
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
  return [
    `${describePeak(shortage)}, but there are ${room}.`,
    `${range.path} of ${quote(range.owner)} is a /${range.prefix}, with ${figure(usableAddresses(range))} usable addresses.`,
    `Each node takes ${each}, so ${listOf(takers)}.`,
    outcome ??
      (fitsUntilUpgrade(shortage) ? "An upgrade at that size fails." : "The pool cannot reach that size."),
    ifNew(
      safe(
        "widenRangeIfNew",
        `If the cluster is new, make the range a /${neededPrefix} or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster.`,
      ),
    ),
    adviceToFit(shortage),
  ];
}

function adviceToFit({ pool, role, size, range, others, upgrade, fits }: Shortage): Wording {
  const { min } = pool;
  const path = isKnown(min) && min.value > fits ? `${min.path} and ${size.path}` : size.path;
  if (fits > 0) return adviceToSet(pool, role, { ...size, path }, `at most ${fits}`);
  const room = usableAddresses(range) - upgrade;
  return others > 0 && room > 0
    ? setMaximum("the pools' maximums", `sizes that take at most ${figure(room)} addresses together`)
    : undefined;
}

/** The message `rangeTooSmall`. */
export const describeSmallRange = (shortage: Shortage): Wording => describeShortage(shortage);
