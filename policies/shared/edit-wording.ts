import { either, sentences } from "../../core/fix";
import { combined } from "../../core/loss";
import type { Resource } from "../../core/resource";
import { counted, listOf } from "../../core/text";
import { typeChainOf } from "../../core/urn";
import type { Dropped } from "../../readers/node-pools/edits/dropped";
import { boundAgainst } from "../../readers/node-pools/edits/failures";
import type { Removal } from "../../readers/node-pools/edits/removals";
import type { SentCount, Shrink } from "../../readers/node-pools/edits/resizes";
import { traitsOf } from "../../readers/node-pools/edits/traits";
import { fix } from "./edit-fixes";
import { fix as poolFix } from "./node-pool-fixes";
import { nodes } from "./wording";

const MOST_PATHS = 5;

/** What goes, and the nodes that it runs, where they show. */
export interface Stake {
  readonly what: Removal["what"];
  readonly nodes: number | undefined;
}

/** A replacement as a finding holds it. */
export type Replacing = Stake & Pick<Removal, "reasons" | "counts">;

/** A shrink as a finding holds it. */
export interface Shrinking extends Pick<Shrink, "by" | "running" | "left" | "asked"> {
  readonly size: SentCount;
  /** What keeps the nodes, if a count ends them. */
  readonly remedy?: "refresh" | "ignore" | "ignoreAndRefresh" | "match";
  /** What the pool has now, in the terms of `size`. */
  readonly current: number;
  /** Set when EKS would refuse that count under the new bounds. */
  readonly bound?: number;
  /** Set when the count is to be ignored, and @pulumi/eks makes the group. */
  readonly isChild?: true;
  /** Set when the numbers are units of capacity. */
  readonly isWeighted?: true;
}

export function stakeOf({ what, losses }: Removal): Stake {
  return { what, nodes: losses.length === 0 ? undefined : (combined(losses).running ?? undefined) };
}

export function replacingOf(removal: Removal): Replacing {
  return { ...stakeOf(removal), reasons: removal.reasons, counts: removal.counts };
}

export function shrinkingOf(
  { by, size, running, left, asked, history }: Shrink,
  { type, urn }: Resource,
): Shrinking {
  const { declared, stored, live = stored } = history;
  const current = running / (by === "maximum" && declared.hasTotalBounds ? 1 : (live?.spread ?? 1));
  const shrinking = {
    by,
    size,
    running,
    left,
    asked,
    current,
    ...(live?.leastWeight !== undefined && { isWeighted: true as const }),
  };
  if (by !== "count") return shrinking;

  const bound = declared.limits.resendsCount === "always" ? boundAgainst(history, current)?.value : undefined;
  const ignoring = traitsOf(type).sendsCount === "whenChanged" ? "ignore" : "ignoreAndRefresh";
  const remedy = size.isFromState ? "refresh" : declared.autoscaling === false ? "match" : ignoring;
  const isChild = remedy === ignoring && typeChainOf(urn).at(-2)?.startsWith("eks:") === true;
  return { ...shrinking, remedy, bound, ...(isChild && { isChild }) };
}

/** "sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2" */
export function describeShrink({ by, size, running, left, isWeighted }: Shrinking, verb = "takes"): string {
  const deed = {
    count: `sends ${size.path} ${size.value}${size.isFromState ? " from state" : ""}`,
    maximum: `lowers ${size.path} to ${size.value}`,
    zones: `takes zones out of ${size.path}`,
  }[by];
  return `${deed}, which ${verb} the pool from ${isWeighted ? counted(running, "unit") : nodes(running)} to ${left}`;
}

export function adviceToKeepNodes({
  by,
  size: { path },
  remedy,
  current,
  bound,
  isChild,
}: Shrinking): string {
  if (remedy === undefined)
    return by === "zones" ? fix.keepZones(path) : fix.leaveRoom(path, String(current));
  const advice = {
    refresh: fix.refreshFirst(),
    ignore: poolFix.ignoreCount(path),
    ignoreAndRefresh: fix.ignoreCountAndRefresh(path),
    match: fix.matchRunningCount(path, String(current)),
  };
  return sentences(
    bound !== undefined && fix.scaleIntoBounds(String(bound)),
    advice[remedy],
    isChild &&
      `On the eks component, ignoreChanges never reaches the group. ${either(poolFix.ignoreOnChild(), sentences(poolFix.ignoreScalingChanges("ignoreScalingChanges on the component"), path === "desiredCapacity" && poolFix.moveIntoOptions()))}`,
  );
}

/** "replaces the pool and its 30 nodes, because of nodeConfig.spot" */
export function describeReplacing(replacing: Replacing): string {
  const reasons =
    describeReasons(replacing) || "another resource or an option, since the provider names no property";
  return `replaces ${describeStake(replacing)}, because of ${reasons}`;
}

/** "deletes the pool and its 5 nodes at pools[1], since state has it and the program does not" */
export function describeDropped({ path, cause, nodes: count }: Dropping): string {
  const pool = describeStake({ what: "pool", nodes: count });
  return {
    unlisted: `deletes ${pool} at ${path}, since state has it and the program does not`,
    remade: `deletes ${pool} without waiting for a new one, because of ${path}`,
    switch: `deletes a pool and ${count === undefined ? "all its nodes" : `its ${nodes(count)}`}, because of ${path}`,
  }[cause];
}

/** A dropped pool as a finding holds it. */
export interface Dropping extends Pick<Dropped, "path" | "cause"> {
  readonly nodes: number | undefined;
}

export function droppingOf({ path, cause, loss }: Dropped): Dropping {
  return { path, cause, nodes: loss.running ?? undefined };
}

export function adviceToAddPool(toKeep: string, hasInlinePools: boolean): string {
  return sentences(fix.undoAndAddPool(toKeep), hasInlinePools && fix.ignoreInlinePools());
}

export function hasInlineGkePools({ inputs }: Resource): boolean {
  return inputs.at("nodePools").items.length > 0;
}

/** "the pool and its 3 nodes" */
export function describeStake({ what, nodes: count }: Stake): string {
  return `${what === "pool" ? "the pool" : "the whole cluster"} and ${count === undefined ? "all its nodes" : `its ${nodes(count)}`}`;
}

/** "initialNodeCount (3 to 5) and nodeConfig.spot". Other values are left out, since any may be a secret. */
export function describeReasons({ reasons, counts }: Pick<Removal, "reasons" | "counts">): string {
  return listPaths([
    ...counts.map(({ path, from, to }) => `${path} (${from} to ${to ?? "none"})`),
    ...reasons,
  ]);
}

export function listPaths(paths: readonly string[]): string {
  const rest = paths.length - MOST_PATHS;
  return listOf(rest > 1 ? [...paths.slice(0, MOST_PATHS), `${rest} more`] : paths);
}
