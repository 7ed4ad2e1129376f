import {
  andThen,
  type Code,
  either,
  ifRunning,
  ignoring,
  losesNodes,
  noting,
  safe,
  type Wording,
} from "../core/fix";
import {
  ignoreIfExists,
  leaveCountOut,
  REFRESH_ONE,
  setCount,
  setIfNew,
  setMaximum,
  setNumber,
} from "./fixes";
import type { NodePool, Role, Traits } from "./pool";
import { isKnown, type Size } from "./size";

// Which edit of a size is safe depends on what the provider sends when the pool is already running.

const IN_BOUNDS = "a number within the bounds";

const raiseMaximum = safe("raiseMaximum", "Raise the maximum.");
const lowerMinimum = safe("lowerMinimum", "Lower the minimum.");
const refreshSize = ifRunning(
  safe(
    "refreshSize",
    "If the group exists, apply the change with a refresh of it alone, which sends the size that it runs now. Taking the size out of ignoreChanges would shrink a group that has grown.",
    REFRESH_ONE,
  ),
);

/** How to give one size a value that the cloud takes. */
export function adviceToSet(pool: NodePool, role: Role, size: Size, needed: string): Wording {
  const { path, replaces } = size;
  if (replaces !== undefined) return [ignoreIfExists(replaces, path), setIfNew(replaces, path, needed)];
  if (role === "desired" && mayLeaveCountOut(pool)) return leaveCountOut(path);
  return keepingNodes(
    pool,
    { min: setNumber, desired: countSetter(pool), max: setMaximum }[role](path, needed),
  );
}

export function adviceForSwappedBounds(pool: NodePool): Wording {
  return keepingNodes(pool, either(raiseMaximum, lowerMinimum));
}

/** For a count that is outside the bound of this role. */
export function adviceForCount(pool: NodePool, { path, replaces }: Size, bound: "min" | "max"): Wording {
  const widen = bound === "min" ? lowerMinimum : raiseMaximum;
  if (mayLeaveCountOut(pool)) return keepingNodes(pool, either(leaveCountOut(path), widen));
  if (replaces === undefined)
    return [keepingNodes(pool, either(widen, countSetter(pool)(path, IN_BOUNDS))), scaleFirst(pool)];
  return either(
    widen,
    noting(setIfNew(replaces, path, IN_BOUNDS), `On a ${replaces} that exists, a new value replaces it.`),
  );
}

/** The program's value of an ignored size counts only while the pool is new. */
export function adviceForIgnored(pool: NodePool, { path }: Size): Wording {
  const { sendsCount, pinnedCount } = pool.traits;
  // A plan of Terraform's does not show that a size is ignored, so there this is for a running pool too.
  const setSize = { ...setIfNew("pool", path, "a number that fits"), onlyIf: undefined };
  if (pinnedCount === "stopsUpdates") return keepingNodes(pool, setSize);
  if (sendsCount !== "withSizes") return setSize;
  return [refreshSize, scaleFirst(pool), setSize];
}

/** Once the count is ignored, no edit of the program can bring a running group's within its bounds. */
function scaleFirst({ traits: { sendsCount, cloud } }: NodePool): Wording {
  return (
    sendsCount === "withSizes" &&
    ifRunning(
      losesNodes(
        "scaleFirst",
        `If the size that it runs is out of bounds too, first scale the group in ${cloud} to within them.`,
      ),
    )
  );
}

/** Adds what goes with any edit of a pool's sizes, where that edit sends the count again. */
export function keepingNodes(
  { traits, desired, autoscaling }: NodePool,
  edit: Wording,
  apply: Code = REFRESH_ONE,
): Wording {
  if (traits.pinnedCount === "stopsUpdates" && autoscaling) {
    return [
      ifRunning(
        safe(
          "keepDefaultPoolNodes",
          `If the cluster exists, leave ${traits.count} out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown.`,
          apply,
        ),
      ),
      edit,
    ];
  }
  if (!sendsCountWithEdits(traits) || !isKnown(desired)) return edit;
  if (traits.sendsCount !== "withSizes")
    return noting(
      edit,
      "With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
    );
  if (desired.isIgnored) return [{ ...refreshSize, code: apply }, edit];
  return [
    andThen(
      ifRunning(
        safe(
          "keepNodes",
          `If the group exists, add "${desired.path}" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown.`,
          ignoring(desired.path),
        ),
      ),
      "Then make the edit below, and apply it with a refresh of the group alone.",
      apply,
    ),
    edit,
  ];
}

function sendsCountWithEdits({ sendsCount = "whenChanged", pinnedCount, isInTemplate }: Traits): boolean {
  return isInTemplate === true || (sendsCount !== "whenChanged" && pinnedCount !== "stopsUpdates");
}

/** Where every edit sends the count, `keepingNodes` has said so. */
function countSetter({ traits }: NodePool): typeof setCount {
  return sendsCountWithEdits(traits) ? setNumber : setCount;
}

/** A pool that does not scale needs its count. */
function mayLeaveCountOut({ traits, autoscaling }: NodePool): boolean {
  return traits.hasOptionalCount === true && autoscaling !== false;
}

/** The message `noMaximum`. */
export function describeNoMaximum({
  switchPath,
  path,
  cloud,
  isRefusedOnUpdate,
}: {
  switchPath: string;
  path: string;
  cloud: string;
  isRefusedOnUpdate: boolean;
}): Wording {
  return [
    isRefusedOnUpdate
      ? `${switchPath} is true without a ${path} above 0, which the provider refuses on update.`
      : `${switchPath} is true without ${path}, which ${cloud} may refuse.`,
    setMaximum(path, "at least 1"),
  ];
}
