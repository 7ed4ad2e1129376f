import { fieldAt, overlaps } from "../core/differences";
import type { Field } from "../core/field";
import { disrupts, setting, type Wording } from "../core/fix";
import type { ReaderContext } from "../core/reader";
import { isNew, type Resource } from "../core/resource";
import { quote } from "../core/text";
import {
  CAN_SCALE,
  type Check,
  COMPATIBLE,
  defineCheck,
  doubt,
  EDIT_SAFE,
  fault,
  type Fault,
  faultAcross,
  KEPT,
  type Part,
} from "./check";
import type { NodePool } from "./pool";

// Which versions of Kubernetes a cloud lets a pool and its control plane have.

export interface Version {
  readonly text: string;
  readonly minor: number;
  readonly patch?: number;
}

export interface Versioning {
  readonly cloud: string;
  /** By how many minors a pool may trail its control plane. */
  readonly mostBehind: number;
  readonly hasInlinePools?: boolean;
  /** Set where the control plane upgrades itself past the version that the program gives, and never goes back. */
  readonly isFloor?: boolean;
  /** Set where the cloud lets some clusters skip a minor. */
  readonly maySkip?: boolean;
  /** The input with the version of the control plane. */
  planeAt(cluster: Resource): Field;
  /** The outputs that may have the one that it runs. */
  readonly runningAt: readonly string[];
  versionsOf(resource: Resource, pools: readonly NodePool[]): Field[];
  /** For a cluster, itself. */
  clusterOf(resource: Resource, context: ReaderContext): Resource | undefined;
}

interface Skew {
  readonly cloud: string;
  readonly path: string;
  readonly version: string;
  readonly plane: string;
  /** Left out for a pool that is ahead. */
  readonly mostBehind?: number;
}

/** Undefined for an alias such as "latest", and under `ignoreChanges`, where the version may be stale. */
export function versionAt(field: Field): Version | undefined {
  return field.isIgnored ? undefined : versionOf(field.string);
}

function versionOf(text: string | undefined): Version | undefined {
  const [, minor, patch] = /^v?1\.(\d{1,3})(?:\.(\d{1,3}))?(?:[.-]|$)/.exec(text ?? "") ?? [];
  if (text === undefined || minor === undefined) return undefined;
  return { text, minor: Number(minor), ...(patch !== undefined && { patch: Number(patch) }) };
}

/** The version that the control plane has once the update is over. */
export function planeOf(cluster: Resource, versioning: Versioning): Version | undefined {
  const written = versioning.planeAt(cluster);
  if (written.isUnknown && !written.isIgnored) return undefined;
  const [declared, live] = [versionAt(written), liveVersionOf(cluster, versioning)];
  return declared === undefined || (live !== undefined && isAhead(live, declared)) ? live : declared;
}

export function versionSkew(versioning: Versioning): Check {
  const { cloud, mostBehind, hasInlinePools, isFloor = false, planeAt, versionsOf, clusterOf } = versioning;
  function skewOf(
    path: string,
    version: Version | undefined,
    plane: Version | undefined,
    mayBeHigher: boolean,
  ): Skew[] {
    if (version === undefined || plane === undefined) return [];
    const skew = { cloud, path, version: version.text, plane: plane.text };
    if (plane.minor - version.minor > mostBehind) return [{ ...skew, mostBehind }];
    return isAhead(version, plane) && !mayBeHigher ? [skew] : [];
  }

  return defineCheck<Skew>({
    id: "versionSkew",
    policy: hasInlinePools ? COMPATIBLE : CAN_SCALE,
    summary: `A pool that is ahead of its control plane, or more than ${mostBehind} minors behind`,
    find: hasInlinePools
      ? (resource, pools) =>
          versionsOf(resource, pools)
            .flatMap((field) => skewOf(field.path, versionAt(field), versionAt(planeAt(resource)), isFloor))
            .map((skew) => fault(skew))
      : undefined,
    *findAcross(resource, pools, context): Iterable<Fault<Skew>> {
      const cluster = clusterOf(resource, context);
      // Of an inline pool, only the command knows more than `find` did.
      if (cluster === undefined || (cluster === resource && resource.change === undefined)) return;
      const plane = planeOf(cluster, versioning);
      const isSeen =
        cluster.change !== undefined && (isNew(cluster) || liveVersionOf(cluster, versioning) !== undefined);
      const ofPlane: Part[] = planeAt(cluster).isIgnored ? [] : [[cluster, planeAt(cluster)]];
      for (const field of versionsOf(resource, pools)) {
        const written = skewOf(field.path, versionAt(field), plane, isFloor && !isSeen);
        yield* written.map((skew) => faultAcross(skew, [resource, field], ...ofPlane));
        // The control plane goes first, so it also meets the version that the pool runs until then.
        const live = isNew(resource) || field.path.includes("[") ? undefined : resource.change?.live;
        const running = versionOf(live && fieldAt(live.inputs, field.path).string);
        if (written.length === 0)
          yield* skewOf(field.path, running, plane, true).map((skew) => faultAcross(skew, ...ofPlane));
      }
    },
    message: describeSkew,
  });
}

export function minorSkipped(versioning: Versioning): Check {
  const { cloud, isFloor, maySkip, planeAt, runningAt } = versioning;
  return defineCheck({
    id: "minorSkipped",
    policy: maySkip ? KEPT : EDIT_SAFE,
    summary: "An edit of the control plane that skips a minor",
    *findInEdit({ resource, plan }) {
      const { path } = planeAt(resource);
      if (plan.operation !== "update" || !plan.changed.some((each) => overlaps(each, path))) return;
      const { live, stored } = resource.change;
      const [from, to] = [firstVersion(live ?? stored, runningAt), versionAt(planeAt(resource))];
      if (from === undefined || to === undefined) return;
      const step = to.minor - from.minor;
      // A control plane may have upgraded itself since state was written, so only the cloud can show a skip.
      if (step > 1 || (step < -1 && !isFloor))
        yield (maySkip || (isFloor && live === undefined) ? doubt : fault)({
          ...{ cloud, path, from: from.text, to: to.text },
          ...(!planeAt(resource).isSecret && { next: step > 0 ? `1.${from.minor + 1}` : from.text }),
          ...(maySkip && { maySkip }),
        });
    },
    message: describeSkip,
  });
}

function describeSkew({ cloud, path, version, plane, mostBehind }: Skew): Wording {
  const rule = mostBehind === undefined ? "is ahead of it" : `is more than ${mostBehind} minors behind it`;
  return [
    `The pool's ${path} is ${quote(version)}, and its control plane is at ${quote(plane)}. ${cloud} refuses a pool that ${rule}.`,
    disrupts(
      "matchControlPlane",
      mostBehind === undefined
        ? `Set ${path} to ${quote(plane)}, until the control plane has been raised.`
        : `Set ${path} to the version that the control plane runs now, which recreates the pool's nodes. Raise the control plane only in a later update.`,
      mostBehind === undefined ? setting(path, plane) : undefined,
    ),
  ];
}

interface Skip extends Record<"cloud" | "path" | "from" | "to", string> {
  /** Left out if it would give a secret away. */
  readonly next?: string;
  readonly maySkip?: boolean;
}

function describeSkip({ cloud, path, from, to, next, maySkip }: Skip): Wording {
  return [
    `The update takes the control plane from ${quote(from)} to ${quote(to)}, and ${cloud} refuses to skip a minor.`,
    maySkip && "It makes an exception for a cluster whose version is out of support.",
    disrupts(
      "oneMinorAtATime",
      `Set ${path} to ${next === undefined ? "the next minor" : quote(next)}, and change it by one minor in each update.`,
      next === undefined ? undefined : setting(path, next),
    ),
  ];
}

/** A version without a patch stands for any. */
function isAhead(one: Version, other: Version): boolean {
  return one.minor === other.minor ? (one.patch ?? 0) > (other.patch ?? Infinity) : one.minor > other.minor;
}

function liveVersionOf(cluster: Resource, { runningAt }: Versioning): Version | undefined {
  return isNew(cluster) ? undefined : firstVersion(cluster.change?.live, runningAt);
}

function firstVersion(state: Resource | undefined, keys: readonly string[]): Version | undefined {
  return keys.map((key) => versionOf(state?.inputs.at(key).string)).find(Boolean);
}
