import { kindOf } from "../../clouds/all";
import { boundAgainst, type Dropped, type SentCount } from "../../clouds/edit";
import type { Effects } from "../../clouds/edits/effects";
import type { Removal } from "../../clouds/edits/removals";
import type { Shrink } from "../../clouds/edits/resizes";
import { ignoreCount, ignoreCountAndUp, refreshFirst, undoAndAddPool } from "../../clouds/fixes";
import { listPaths, nodes } from "../../clouds/wording";
import { type Fix, ignoring, losesNodes, noting, safe, setting, type Wording } from "../../core/fix";
import { combined } from "../../core/loss";
import type { Resource } from "../../core/resource";
import { counted } from "../../core/text";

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
  /** Set when the cloud would refuse that count under the new bounds. */
  readonly bound?: number;
  /** Set when the count is to be ignored, and a component makes the pool: the way to do that. */
  readonly inside?: Wording;
  /** Set when the numbers are units of capacity. */
  readonly isWeighted?: true;
}

export function stakeOf({ what, losses }: Removal): Stake {
  return { what, nodes: losses.length === 0 ? undefined : (combined(losses).running ?? undefined) };
}

export function replacingOf(removal: Removal): Replacing {
  return { ...stakeOf(removal), reasons: removal.reasons, counts: removal.counts };
}

export function shrinkingOf({ by, size, running, left, asked, history }: Shrink): Shrinking {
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

  const bound =
    declared.traits.sendsCount === "withSizes" ? boundAgainst(history, current)?.value : undefined;
  const ignoring = declared.traits.sendsCount === "whenChanged" ? "ignore" : "ignoreAndRefresh";
  const remedy = size.isFromState ? "refresh" : declared.autoscaling === false ? "match" : ignoring;
  return { ...shrinking, remedy, bound, inside: remedy === ignoring ? declared.adviceToIgnore : undefined };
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
  inside,
}: Shrinking): Wording {
  if (by === "zones") return safe("keepZones", `Keep its zones in ${path}.`);
  if (remedy === undefined)
    return safe("leaveRoom", `Set ${path} to at least ${current}, which it has now.`, setting(path, current));
  const advice = {
    refresh: refreshFirst,
    ignore: ignoreCount(path),
    ignoreAndRefresh: ignoreCountAndUp(path),
    match: safe("matchRunningCount", `Set ${path} to ${current}, which it has now.`, setting(path, current)),
  }[remedy];
  return [
    inside === undefined
      ? advice
      : [noting(advice, "On the component, ignoreChanges never reaches the group."), inside],
    bound !== undefined &&
      losesNodes(
        "scaleIntoBounds",
        `Before you apply it, scale the group in the cloud to ${bound}, which its new bounds allow.`,
      ),
  ];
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

export function droppingOf({ path, cause, loss }: Effects["dropped"][number]): Dropping {
  return { path, cause, nodes: loss.running ?? undefined };
}

export function listPool(path: string): Fix {
  return safe("listPool", `To keep it, give the program a pool at ${path} with the same settings and size.`);
}

export function addSecondFirst(what: string): Fix {
  return safe(
    "addSecondFirst",
    `To move the workloads at your own pace, undo that edit and add a second ${what} with the new settings. Then drain this one, remove it, and pass --accept with its name.`,
  );
}

/** `list` is from `wholeListOf`. */
export function adviceToAddPool(toKeep: string, list: string | undefined): Wording {
  return [
    undoAndAddPool(toKeep),
    list &&
      safe(
        "ignoreInlinePools",
        `Add "${list}" to ignoreChanges too, or a refreshed update replaces the cluster over any pool that the list lacks.`,
        ignoring(list),
      ),
  ];
}

/** The path of a cluster's own list of pools, if that has to name them all. */
export function wholeListOf({ type, inputs }: Resource): string | undefined {
  const { wholeListAt } = kindOf(type);
  return wholeListAt !== undefined && inputs.at(wholeListAt).items.length > 0 ? wholeListAt : undefined;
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
