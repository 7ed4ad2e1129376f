import type { NodePool } from "../../clouds/pool";
import { isKnown, type KnownSize, type Size } from "../../clouds/size";

/** One side of a difference. */
export interface Autoscaling {
  /** Left out when both sides agree on it. */
  readonly isOn?: boolean;
  readonly bounds: readonly KnownSize[];
}

/** How the autoscaling of a pool in state, or in the cloud, differs from the program's. */
export function autoscalingDrift(
  declared: NodePool,
  actual: NodePool,
): { declared: Autoscaling; actual: Autoscaling } | undefined {
  if (declared.ignoresAutoscaling) return undefined;
  if (declared.autoscaling !== actual.autoscaling) {
    if (declared.autoscaling === undefined || actual.autoscaling === undefined) return undefined;
    const side = ({ autoscaling, min, max }: NodePool): Autoscaling => ({
      isOn: autoscaling,
      bounds: known([min, max]),
    });
    return { declared: side(declared), actual: side(actual) };
  }

  const changed = (["min", "max"] as const).filter((role) => {
    const [ours, theirs] = [declared[role], actual[role]];
    if (!isKnown(ours) || !isKnown(theirs) || ours.isIgnored || ours.followsCloud) return false;
    return (
      ours.value !== theirs.value || (ours.value > 0 && declared.hasTotalBounds !== actual.hasTotalBounds)
    );
  });
  const side = (pool: NodePool): Autoscaling => ({ bounds: known(changed.map((role) => pool[role])) });
  return changed.length === 0 ? undefined : { declared: side(declared), actual: side(actual) };
}

/** The same, without what an edit since the `previous` update explains. */
export function driftSince(
  previous: NodePool,
  declared: NodePool,
  actual: NodePool,
): ReturnType<typeof autoscalingDrift> {
  const drift = autoscalingDrift(previous, actual);
  if (drift === undefined) return undefined;
  if (drift.actual.isOn !== undefined) return autoscalingDrift(declared, actual);
  const ifDrifted = (role: "min" | "max"): Size | undefined =>
    drift.actual.bounds.some((bound) => bound === actual[role]) ? declared[role] : undefined;
  return autoscalingDrift({ ...declared, min: ifDrifted("min"), max: ifDrifted("max") }, actual);
}

/** A manual resize can rewrite a pool's initial count, and any change to that count replaces the pool. */
export function initialCountDrift(
  declared: NodePool,
  actual: NodePool,
): { declared: KnownSize; actual: number } | undefined {
  const [ours, theirs] = [declared.initialCount, actual.initialCount];
  if (!isKnown(ours) || ours.isIgnored || !isKnown(theirs) || ours.value === theirs.value) return undefined;
  return { declared: ours, actual: theirs.value };
}

function known(sizes: (Size | undefined)[]): KnownSize[] {
  return sizes.filter(isKnown);
}
