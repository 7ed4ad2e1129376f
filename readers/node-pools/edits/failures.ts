import { isKnown, type KnownSize } from "../size";
import type { PoolHistory } from "./history";
import type { Plan } from "./plan";
import { rotatingEdits } from "./recycling";
import { changesPool, type SentCount } from "./resizes";
import type { Traits } from "./traits";

/** The updates that Pulumi, the provider or the cloud is sure to refuse. */
export interface Failures {
  noTemporaryName: { paths: readonly string[]; namePath: string };
  countBesideAutoscaler: { path: string; from: number; to: number };
  noMaximum: { path: string };
  staleCountRefused: { count: SentCount; bound: KnownSize; running: number };
  protected: { what: "pool" | "cluster"; isDeleted: boolean };
  deletionProtected: { what: "pool" | "cluster"; path: string; needed: string };
  clusterNotEmpty: { pools: readonly string[] };
}

export type Failure = {
  [Id in keyof Failures]: { readonly id: Id; readonly data: Failures[Id] };
}[keyof Failures];

/** What the pack blocks by the inputs alone is left out. */
export function* failuresOf(
  history: PoolHistory,
  count: SentCount | undefined,
  plan: Plan,
  traits: Traits,
): Iterable<Failure> {
  const { declared, [plan.from]: state } = history;
  const { block, autoscaling, limits, max } = declared;
  if (count !== undefined && limits.resendsCount === "always") yield* staleCount(history, count);
  if (traits.rotates === undefined || !changesPool(declared, plan)) return;

  const name = block.at("temporaryNameForRotation");
  // An unknown value may turn out to be the old one.
  const rotating = rotatingEdits(block, plan, traits).filter(
    ({ before, after }) => !before.isUnknown && !after.isUnknown,
  );
  if (rotating.length > 0 && (name.isAbsent || name.string === ""))
    yield { id: "noTemporaryName", data: { paths: rotating.map(({ path }) => path), namePath: name.path } };

  if (!autoscaling) return;
  const from = state?.count?.number;
  if (!limits.sendsCountInState) {
    if (max === undefined) yield { id: "noMaximum", data: { path: block.at("maxCount").path } };
  } else if (count !== undefined && from !== undefined && count.value !== from) {
    yield { id: "countBesideAutoscaler", data: { path: count.path, from, to: count.value } };
  }
}

/** EKS and Auto Scaling refuse a count outside the bounds. The pack reports one that the program gives. */
export function isCountRefused(history: PoolHistory, count: SentCount | undefined, traits: Traits): boolean {
  const isHeldToBounds = history.declared.limits.resendsCount === "always" || traits.enforcesMaximum === true;
  return isHeldToBounds && count !== undefined && boundAgainst(history, count.value) !== undefined;
}

/** The bound that the cloud holds against a count, if there is one. */
export function boundAgainst({ declared: { min, max } }: PoolHistory, count: number): KnownSize | undefined {
  if (isKnown(min) && count < min.value) return min;
  return isKnown(max) && count > max.value ? max : undefined;
}

/** In a refreshed preview the pack sees the live count, and passes it. */
function* staleCount(history: PoolHistory, count: SentCount): Iterable<Failure> {
  const running = history.live?.running;
  const bound = boundAgainst(history, count.value);
  if (count.isFromState && bound && running !== undefined && !boundAgainst(history, running))
    yield { id: "staleCountRefused", data: { count, bound, running } };
}
