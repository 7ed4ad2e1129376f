import { either, sentences } from "../../core/fix";
import { fix } from "./node-pool-fixes";
import type { NodePool, Role } from "../../readers/node-pools/node-pool";
import { isKnown, type Size } from "../../readers/node-pools/size";

// Which edit of a size is safe depends on what the provider sends when the pool is already running.

const IN_BOUNDS = "a number within the bounds";

/** How to give one size a value that the cloud takes. */
export function adviceToSet(pool: NodePool, role: Role, size: Size, needed: string): string {
  const { path, replaces } = size;
  if (replaces !== undefined)
    return sentences(fix.ignoreInitialCount(replaces, path), fix.setCountIfNew(replaces, path, needed));
  if (role === "desired" && mayLeaveCountOut(pool)) return fix.leaveCountOut(path);

  const set = { min: fix.setNumber, desired: countSetter(pool), max: fix.setMaximum }[role];
  return keepingNodes(pool, set(path, needed));
}

export function adviceForSwappedBounds(pool: NodePool): string {
  return keepingNodes(pool, either(fix.raiseMaximum(), fix.lowerMinimum()));
}

/** For a count that is outside the bound of this role. */
export function adviceForCount(pool: NodePool, { path, replaces }: Size, bound: "min" | "max"): string {
  const widen = bound === "min" ? fix.lowerMinimum() : fix.raiseMaximum();
  if (mayLeaveCountOut(pool)) return keepingNodes(pool, either(fix.leaveCountOut(path), widen));
  if (replaces === undefined) return keepingNodes(pool, either(widen, countSetter(pool)(path, IN_BOUNDS)));
  return sentences(
    either(widen, fix.setCountIfNew(replaces, path, IN_BOUNDS)),
    `On a ${replaces} that exists, a new value replaces it.`,
  );
}

/** The program's value of an ignored size counts only while the pool is new. */
export function adviceForIgnored(pool: NodePool, { path }: Size): string {
  const { limits } = pool;
  const ifNew = fix.setCountIfNew("pool", path, "a number that fits");
  if (limits.sendsCountInState) return keepingNodes(pool, ifNew);
  return limits.resendsCount === "always"
    ? sentences(fix.refreshEksSize(), fix.scaleEksFirst(), ifNew)
    : ifNew;
}

/** Adds what goes with any edit of a pool's sizes, where that edit sends the count again. */
export function keepingNodes({ limits, desired, autoscaling }: NodePool, edit: string): string {
  if (limits.sendsCountInState && autoscaling) return sentences(fix.keepDefaultPoolNodes(), edit);
  if (limits.resendsCount === undefined || !isKnown(desired)) return edit;
  if (limits.resendsCount === "perhaps")
    return `${edit} With any such edit, the provider may also send the count, which shrinks a pool that has grown.`;
  return sentences(desired.isIgnored ? fix.refreshEksSize() : fix.keepEksNodes(desired.path), edit);
}

/** Where every edit sends the count, `keepingNodes` has said so. */
function countSetter({ limits }: NodePool): typeof fix.setCount {
  return limits.resendsCount === undefined ? fix.setCount : fix.setNumber;
}

/** A pool that does not scale needs its count. */
function mayLeaveCountOut({ limits, autoscaling }: NodePool): boolean {
  return limits.hasOptionalCount === true && autoscaling !== false;
}
