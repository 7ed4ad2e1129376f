import { PolicyConfig } from "../../core/config";
import { type Finding, textOf } from "../../core/finding";
import type { Rule } from "../../core/rule";
import { nameOf } from "../../core/urn";
import { checkSteps, type StepsCheck } from "../../hosts/preview/check-steps";
import type { Step } from "../../hosts/preview/digest";
import { Outlook } from "../../hosts/preview/outlook";
import { commandRules } from "../../hosts/preview/rules";
import { checkEdit, type Edit, type TestResource } from "../../testing";
import { merged } from "../providers/support/case";
import { evidenceOf } from "./evidence";
import { assertFindings, type Expectation } from "./findings";
import { withoutOwnFaults } from "./printed";

export const urnOf = (type: string, name: string) => `urn:pulumi:dev::shop::${type}::${name}`;

const STACK = { urn: urnOf("pulumi:pulumi:Stack", "shop-dev"), type: "pulumi:pulumi:Stack" };

const ENVIRONMENT = { now: new Date("2026-01-01"), stackConfig: {}, projectFolders: [] };

const digestOf = (steps: Step[], errors: string[] = []) => ({
  steps: [{ op: "same", urn: STACK.urn, oldState: STACK, newState: STACK }, ...steps],
  diagnostics: errors.map((message) => ({ severity: "error", message })),
});

/** Each pool that a plain update takes nodes from, as "name: running -> left". */
export const lossesOfSteps = (steps: Step[]) =>
  new Outlook(digestOf(steps), { isRefreshed: true, willRefresh: false }, ENVIRONMENT).losses.map(
    ({ urn, running, left }) => `${nameOf(urn)}: ${running} -> ${left}`,
  );

/** Part of a finding's data. */
export const ending = (running: number | null, left: number | null) => ({ loss: { running, left } });

export interface StepOptions extends Partial<
  Pick<StepsCheck, "isRefreshed" | "willRefresh" | "packFindings" | "environment">
> {
  readonly config?: object;
  readonly rules?: Rule[];
  /** The errors that Pulumi gave. */
  readonly errors?: string[];
}

/** What the rules make of a preview's steps. By default the preview has refreshed, and the update will not. */
export async function findingsOfSteps(
  steps: Step[],
  { config = {}, rules, errors = [], ...more }: StepOptions = {},
) {
  const { findings } = await checkSteps(digestOf(steps, errors), {
    rules: commandRules(rules),
    config: new PolicyConfig(config, "advisory"),
    environment: ENVIRONMENT,
    isRefreshed: true,
    willRefresh: false,
    packFindings: [],
    ...more,
  });
  return withoutOwnFaults(findings.filter(({ exemption }) => exemption === undefined).map(expectationOf));
}

export const expectationOf = (finding: Finding) => ({
  policy: finding.policy,
  level: finding.level,
  resource: nameOf(finding.urn),
  messageId: finding.messageId,
  data: evidenceOf(finding.data),
  message: textOf(finding),
  problem: finding.problem,
  fixes: finding.fixes,
});

/** What becomes of a deployed resource. Each object is merged into the state before it. */
export interface Fate {
  /** Into the inputs, for the outputs in state. */
  readonly stored?: object;
  /** Into those outputs, for the cloud's. */
  readonly live?: object;
  /** Into the inputs, for the new ones. */
  readonly edit?: object;
  /** By default `replace` if there are reasons, else `update` if there is an edit, else `same`. */
  readonly op?: string;
  readonly replaceReasons?: string[];
  /** By default, the keys of the edit. */
  readonly diffReasons?: string[];
  readonly detailedDiff?: Step["detailedDiff"];
  readonly retainOnDelete?: boolean;
  /** By default, its name. */
  readonly id?: string;
}

/** By its steps, each edit that `checkEdit` can be told of. */
const EDITS = new WeakMap<Step, Edit>();

/** The steps of a refreshed preview for one resource. */
export function stepsOf(resource: TestResource, fate: Fate = {}): Step[] {
  const steps = plannedSteps(resource, fate);
  const { stored, live, edit, op, replaceReasons: replaces, retainOnDelete, id, ...providersOwn } = fate;
  const outputs = { ...merged(resource.inputs, stored), ...(id && { id }) };
  const asEdit = {
    before: op === "create" ? [] : [{ ...resource, outputs, retainOnDelete }],
    after: op === "delete" ? [] : [{ ...resource, inputs: merged(resource.inputs, edit), replaces }],
    live: live && { [resource.name]: merged(outputs, live) },
  };
  // It has no word for a provider that plans otherwise than by comparing, or for what only Pulumi writes.
  const isPlain =
    Object.keys(providersOwn).length === 0 &&
    [undefined, "create", "delete"].includes(op) &&
    replaces?.length !== 0 &&
    (edit !== undefined || live === undefined || op === "delete") &&
    !/:"gone"|"__provider"|\[secret]/.test(
      JSON.stringify([stored, live, edit], (_, value) => value ?? "gone"),
    );
  if (isPlain) for (const step of steps) EDITS.set(step, asEdit);
  return steps;
}

function plannedSteps({ type, name, inputs, ignoreChanges }: TestResource, fate: Fate): Step[] {
  const { edit, replaceReasons, diffReasons = Object.keys(edit ?? {}), detailedDiff, retainOnDelete } = fate;
  const { op = replaceReasons ? "replace" : edit ? "update" : "same" } = fate;
  const [urn, id] = [urnOf(type, name), fate.id ?? name];
  const stateWith = (inputs, outputs?) => ({ urn, type, id, inputs, outputs, ignoreChanges, retainOnDelete });
  if (op === "create") return [{ op, urn, newState: stateWith(merged(inputs)) }];

  const stored = merged(inputs, fate.stored);
  const [oldState, newState] = [
    stateWith(inputs, merged(stored, fate.live)),
    stateWith(merged(inputs, edit)),
  ];
  return [
    { op: "refresh", urn, oldState: stateWith(merged(inputs), stored) },
    { op, urn, oldState, ...(op !== "delete" && { newState }), diffReasons, replaceReasons, detailedDiff },
  ];
}

type Preview = Step[] | (StepOptions & { steps: Step[] });

/** A test that the rules make exactly these findings of a preview's steps. */
export function judges(title: string, preview: Preview, ...expected: Expectation[]) {
  const { steps, ...options } = Array.isArray(preview) ? { steps: preview } : preview;
  const isForHelper =
    steps.every((step) => EDITS.has(step)) &&
    Object.keys(options).every((key) => ["config", "rules", "willRefresh"].includes(key));
  it(`${expected.length === 0 ? "passes" : "reports"} ${title}`, async () =>
    assertFindings(await (isForHelper ? throughHelper : findingsOfSteps)(steps, options), expected));
}

async function throughHelper(steps: Step[], { config, rules, willRefresh }: StepOptions) {
  const edits = [...new Set(steps.map((step) => EDITS.get(step)))];
  const [before, after] = [edits.flatMap((each) => each.before), edits.flatMap((each) => each.after)];
  const live = Object.assign({}, ...edits.map((each) => each.live));
  const findings = await checkEdit(
    { before, after, live },
    { config, rules, refresh: willRefresh, project: "shop", stack: "dev", details: true },
  );
  return withoutOwnFaults(
    findings
      .filter(({ exemption }) => exemption === undefined)
      .map((each) => ({ ...each, data: evidenceOf(each.data) })),
  );
}
