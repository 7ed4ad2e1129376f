import { terraformType } from "../../clouds/twins";
import { differences } from "../../core/differences";
import { Field } from "../../core/field";
import { MODULE_TYPE } from "../../core/modules";
import { STACK_TYPE } from "../../core/resource";
import { quote } from "../../core/text";
import type { Wire } from "../../core/wire";
import type { State, Step } from "../preview/digest";
import { declarationsIn, referencesIn } from "./configuration";
import type { Plan, ResourceChange } from "./format";
import { inputsOf, previousInputs } from "./inputs";
import { hasSecretNumber, Shape, withUnknowns } from "./shape";

/** The project of every plan, for exemptions and limits. */
const PROJECT = "terraform";

/** `forget` is the action of a `removed` block that does not destroy. */
const OPERATIONS = new Map([
  ["no-op", "same"],
  ["create", "create"],
  ["update", "update"],
  ["delete", "delete"],
  ["forget", "delete"],
  ...["delete,create", "create,delete", "forget,create", "create,forget"].map(
    (actions) => [actions, "replace"] as const,
  ),
]);

export interface Translation {
  /** Those of a refreshed preview. A URN has the resource's address for its name, and Terraform's own type. */
  readonly steps: readonly Step[];
  /** The URNs of the resources in which some number is sensitive. */
  readonly withSecretNumbers: ReadonlySet<string>;
}

/** The resources of a plan that a rule reads, as their twins. Modules are their parents. */
export function stepsOf(plan: Plan, stack: string): Translation {
  const urnFor = (type: string, name: string): string => `urn:pulumi:${stack}::${PROJECT}::${type}::${name}`;
  const root = urnFor(STACK_TYPE, stack);
  const others = new Map<string, State>([[root, { urn: root, type: STACK_TYPE }]]);
  const other = (type: string, name: string, parent = root): string => {
    const urn = urnFor(type, name);
    others.set(urn, { urn, type, parent });
    return urn;
  };

  const declarationOf = declarationsIn(plan);
  const drifts = new Map(
    plan.resource_drift?.filter(isCurrent).map(({ address, change }) => [address, change]),
  );
  const resources = (plan.resource_changes ?? []).filter(isCurrent).flatMap((resource) => {
    const known = terraformType(resource.type);
    if (known === undefined) return [];
    const declaration = declarationOf(resource);
    const urn = urnFor(
      `${declaration.isPublished ? `${MODULE_TYPE}$` : ""}${resource.type}`,
      resource.address,
    );
    return { ...resource, ...known, declaration, urn };
  });
  const urns = new Map(resources.map(({ address, urn }) => [address, urn]));
  const withSecretNumbers = new Set<string>();

  const steps = resources.flatMap(({ address, type, change, twin, terraform, declaration, urn }): Step[] => {
    const { actions, before, after, replace_paths: forcing = [] } = change;
    const op = OPERATIONS.get(actions.join());
    if (op === undefined)
      throw new Error(`${quote(address)} has an action that this version of clusterguard does not know.`);
    const { expressions, modules, provider_config_key: provider } = declaration;
    const [shape, drift] = [new Shape(terraform.lists?.[type]), drifts.get(address)];
    // A value that is sensitive on one side may be unmarked on another.
    const sensitive = [change.before_sensitive, change.after_sensitive, drift?.before_sensitive];
    const ofTwin = (values: unknown): Wire => shape.ofTwin(values, sensitive);
    if ([before, after].some((values) => hasSecretNumber(values, sensitive))) withSecretNumbers.add(urn);

    const planned = withUnknowns(after ?? {}, change.after_unknown) as Wire;
    const running = op === "same" || op === "update" ? before : undefined;
    const { values, ignored } = inputsOf({ planned, running, expressions }, terraform);
    const common = {
      ...{ urn, type: twin, ignoreChanges: ignored.map((keys) => shape.twinPath(keys)) },
      parent: modules.reduce((parent, module) => other(MODULE_TYPE, module, parent), root),
      provider: provider && `${other("pulumi:providers:terraform", provider)}::`,
    };
    const prefix = modules.length === 0 ? "" : `${modules.at(-1)}.`;
    const propertyDependencies = Object.fromEntries(
      Object.entries(expressions ?? {}).map(([key, expression]) => [
        shape.twinKey(key),
        referencesIn(expression).flatMap((reference) => urns.get(prefix + reference) ?? []),
      ]),
    );
    const dependencies = [...new Set(Object.values(propertyDependencies).flat())];
    const newState = {
      ...common,
      inputs: ofTwin(values),
      outputs: ofTwin(planned),
      dependencies,
      propertyDependencies,
    };
    if (!before) return op === "delete" ? [] : [{ op: "create", urn, newState }];

    const stored = drift?.before ?? before;
    const oldState = {
      ...common,
      id: typeof before.id === "string" ? before.id : undefined,
      retainOnDelete: actions.includes("forget"),
      inputs: ofTwin(previousInputs(stored, values, planned)),
      outputs: ofTwin(before),
    };
    const refresh = { op: "refresh", urn, oldState: { ...oldState, outputs: ofTwin(stored) } };
    if (op === "delete") return [refresh, { op, urn, oldState }];
    const changed =
      op === "same" ? [] : [...differences(Field.root(oldState.outputs), Field.root(newState.outputs))];
    const step = {
      op: op === "update" && changed.length === 0 ? "same" : op,
      ...{ urn, oldState, newState, diffReasons: changed.map(({ path }) => path) },
      createsFirst: actions[0] === "create",
      replaceReasons: forcing.map((keys) => shape.twinPath(keys)),
    };
    return [refresh, ...(actions[0] === "delete" ? [{ op: "delete-replaced", urn }] : []), step];
  });
  const unchanged = [...others.values()].map((state) => ({ op: "create", urn: state.urn, newState: state }));
  return { steps: [...unchanged, ...steps], withSecretNumbers };
}

export function isCurrent({ mode, deposed }: ResourceChange): boolean {
  return mode === "managed" && deposed === undefined;
}
