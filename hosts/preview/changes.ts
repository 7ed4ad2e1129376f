import { twinOf } from "../../clouds/twins";
import { Field } from "../../core/field";
import type { Change, ChangedResource, Operation, Provider, Resource } from "../../core/resource";
import { nameOf, typeOf } from "../../core/urn";
import { type Digest, protectedIn, type State, type Step } from "./digest";

/** The steps that say what becomes of a resource. The others are reads, or parts of these. */
const OPERATIONS = new Map<string, Operation>([
  ["create", "create"],
  ["import", "same"],
  ["same", "same"],
  ["update", "update"],
  ["replace", "replace"],
  ["delete", "delete"],
]);

export interface Refreshing {
  /** Whether the preview refreshed. */
  readonly isRefreshed: boolean;
  /** Whether the update that follows it will. */
  readonly willRefresh: boolean;
  /** The URNs that are refreshed before an update that itself does not refresh. */
  readonly refreshedFirst?: ReadonlySet<string>;
}

/** Each resource of a preview once, with what the update does to it. */
export function changedResources(
  { steps = [], diagnostics = [], refused = [] }: Digest,
  refreshing: Refreshing,
): ChangedResource[] {
  const { isRefreshed, willRefresh, refreshedFirst } = refreshing;
  const beforeRefresh = new Map<string, State>();
  const providers = new Map<string, Provider>();
  const deleted = new Set<string>();
  const imported = new Set<string>();
  const guarded = new Set([...refused, ...diagnostics.flatMap((each) => protectedIn(each) ?? [])]);
  const resources = new Map<string, ChangedResource>();
  // The engine stops at once if a protected resource would go with another, and gives it no step.
  const unplanned = [...guarded].map((urn): Step => ({
    op: "replace",
    urn,
    newState: { urn, type: typeOf(urn) },
  }));

  for (const step of [...steps, ...unplanned]) {
    const { op, urn, oldState, newState } = step;
    if (op === "refresh" && oldState?.delete !== true) beforeRefresh.set(urn, oldState as State);
    if (op === "delete-replaced") deleted.add(urn);
    const [operation, state] = [OPERATIONS.get(op), newState ?? oldState];
    // The engine imports a resource, and then updates it in a second step.
    const followsImport = operation !== undefined && imported.delete(urn);
    if (operation === undefined || state === undefined || (resources.has(urn) && !followsImport)) continue;
    if (op === "import") imported.add(urn);

    const provider = providers.get(state.provider?.replace(/::[^:]*$/, "") ?? "");
    // Under an alias, the old state has the old URN.
    const stale = followsImport
      ? oldState
      : isRefreshed
        ? beforeRefresh.get(oldState?.urn ?? urn)
        : undefined;
    const propertyDependencies = Object.fromEntries(
      Object.entries(state.propertyDependencies ?? {}).map(([input, urns]) => [input, urns ?? []]),
    );
    const resource = { ...resourceOf(state, state.inputs), provider, propertyDependencies };
    const before = stale ?? oldState;
    const outputsOf = (old: State | undefined): Resource | undefined =>
      old && { ...resourceOf(state, old.outputs), provider };
    const change: Change = {
      operation,
      ...differencesOf(step),
      deletesFirst: operation === "replace" && deleted.has(urn),
      ...(step.createsFirst && { createsFirst: true }),
      isRetained: oldState?.retainOnDelete === true,
      isProtected: guarded.has(urn),
      id: oldState?.id,
      previous: before && { ...resourceOf(before, before.inputs), provider },
      stored: outputsOf(before),
      live: outputsOf(stale && oldState),
      isRefreshed,
      willRefresh: willRefresh || refreshedFirst?.has(urn) === true,
    };
    resources.set(urn, { ...resource, change });
    if (state.type.startsWith("pulumi:providers:")) providers.set(urn, resource);
  }
  return [...resources.values()];
}

function resourceOf(
  { urn, type, parent, protect, ignoreChanges = [] }: State,
  properties: object = {},
): Resource {
  const inputs = Field.root(properties, { ignoreChanges });
  return { urn, type: twinOf(type), name: nameOf(urn), parent, protect, ignoreChanges, inputs };
}

/** A provider gives paths, top-level properties, or both. The paths say more. */
function differencesOf(step: Step): Pick<Change, "changed" | "reasons"> {
  const { diffReasons = [], replaceReasons = [] } = step;
  const details = Object.entries(step.detailedDiff ?? {});
  const forcing = details.filter(([, { kind }]) => kind.endsWith("-replace"));
  return {
    changed: details.length > 0 ? details.map(([path]) => path) : diffReasons,
    reasons: forcing.length > 0 ? forcing.map(([path]) => path) : replaceReasons,
  };
}
