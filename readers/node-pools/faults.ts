import type { Shortage } from "../networks/shortage";
import type { Fight } from "./fight";
import type { NodePool } from "./node-pool";
import type { KnownSize } from "./size";

// What the clouds' own checks can find, by the policy that runs them. Each id is that of one of its messages.

export interface RangeFaults {
  unavailableOutOfRange: { size: KnownSize };
  manifestValueRefused: { path: string; needed: string };
}

export interface Conflicts {
  bothCounts: { initial: KnownSize; count: KnownSize; isInline: boolean };
  clusterCountBesidePools: { initial: KnownSize };
  nodeConfigBesidePools: object;
  inlinePoolsOnAutopilot: { path: string };
  poolOnAutopilot: { cluster: string };
  mixedBounds: { perZone: KnownSize; total: KnownSize };
  surgeBesideBlueGreen: { size: KnownSize; strategyPath: string };
  blueGreenBesideSurge: { path: string; strategyPath: string };
  noSurge: { surge: KnownSize; unavailable: KnownSize };
  bothUnavailable: { count: KnownSize; share: KnownSize };
  unavailableAboveMaximum: { count: KnownSize; max: KnownSize };
  healthyRangeTooWide: { least: KnownSize; most: KnownSize };
  scheduleWithoutSize: object;
  boundsMissing: { switchPath: string; paths: readonly string[]; pool: NodePool };
  boundsWithoutAutoscaling: { switchPath: string; bounds: readonly KnownSize[] };
  unfitForSystem: { modePath: string; path: string; value: string };
  spotSettingsWithoutSpot: { paths: readonly string[] };
  surgeOnSpot: { paths: readonly string[] };
  autoscalingOnAvailabilitySet: { switchPath: string; typePath: string };
  podRangeTooSmall: Shortage;
  autoModePartlyOn: { on: readonly string[]; off: readonly string[] };
  nodeRoleWithoutPools: object;
  builtInPoolsWithoutRole: object;
  requirementRefused: { path: string; needed: string };
  budgetHalfScheduled: { given: string; missing: string };
  besideReplicas: { paths: readonly string[] };
  noCountOrAutoscaler: { countPath: string; autoscalerPath: string };
}

export interface LostZeros {
  desiredZeroDropped: { min: KnownSize; pool: NodePool };
  scheduleSendsZero: { paths: readonly string[] };
  zeroBesideOptions: { asked: KnownSize; given: number; fromPath: string | undefined };
}

export interface IdleIgnores {
  /** `optionPath` is undefined where the component has no way to ignore its size. `mustMove` is set where it is in options that the program lacks. */
  ignoredOnComponent: { entries: readonly string[]; optionPath: string | undefined; mustMove?: boolean };
}

export interface Fights {
  countBesideScaler: Fight;
}

/** These are never certain. */
export interface Doubts {
  someSizesMissing: { path: string; pool: NodePool };
  negativeDesired: { desired: KnownSize };
  noRoomToRoll: { inService: KnownSize; max: KnownSize; pool: NodePool };
  sizesOnFargate: { sizes: readonly KnownSize[] };
  clusterWithoutNodes: { path: string };
  provisioningWithoutLimits: { switchPath: string; path: string };
  emptyAutoscaling: { path: string; maxPath: string };
  noMaximum: { switchPath: string; path: string; cloud: string; isRefusedOnUpdate: boolean };
  noSystemPool: object;
  emptyPool: { count: KnownSize };
  cannotGrow: { max: KnownSize };
  minimumZeroReplaced: object;
  /** `argument` is what the eks component calls the desired size. */
  defaultSizeBesideZero: { min: KnownSize; argument: string; isHidden: boolean };
  autoModeBootstrapsAddons: { path: string };
  chartInstallsNothing: { hasDottedKey: boolean };
  namedGroupInvalid: { path: string };
  templateTagDropped: { tag: string; kind: "taint" | "resources" };
  unavailableNotAllowed: { path: string; surgePath: string; isSystem: boolean };
  autoscalingBesideProvisioning: { switchPath: string };
  requirementsDisjoint: { paths: readonly string[] };
  requirementMisspelt: { paths: readonly string[]; key: string; known: readonly string[] };
  limitBelowOneNode: { limit: KnownSize; resource: "cpu" | "memory"; least: number };
}

/**
 * Only a certain fault may block. One that rests on a value under `ignoreChanges` is not, as the user may be
 * unable to edit that value.
 */
export type Certainty = "certain" | "doubtful" | "ignored";

export type Fault<Table> = {
  [Id in keyof Table]: { readonly id: Id; readonly data: Table[Id]; readonly certainty: Certainty };
}[keyof Table];

type Faults = RangeFaults & Conflicts & LostZeros & IdleIgnores & Fights & Doubts;
type OneFault<Id extends keyof Faults> = { id: Id; data: Faults[Id]; certainty: Certainty };

/** A fault that the cloud or its provider is known to refuse, and the values that it rests on. */
export function fault<Id extends keyof Faults>(
  id: Id,
  data: Faults[Id],
  ...evidence: { isIgnored: boolean }[]
): OneFault<Id> {
  return { id, data, certainty: evidence.some(({ isIgnored }) => isIgnored) ? "ignored" : "certain" };
}

/** The same where that is not confirmed. */
export const doubt: typeof fault = (id, data) => ({ id, data, certainty: "doubtful" });
