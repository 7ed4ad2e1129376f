import { PolicyConfig } from "../../core/config";
import { textOf } from "../../core/finding";
import type { Rule } from "../../core/rule";
import { nameOf } from "../../core/urn";
import { checkSteps, type StepsCheck } from "../../hosts/preview/check-steps";
import type { Step } from "../../hosts/preview/digest";
import { lossesIn } from "../../hosts/preview/losses";
import { commandRules } from "../../hosts/preview/rules";
import type { TestResource } from "../../testing";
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
  lossesIn(digestOf(steps), { isRefreshed: true, willRefresh: false }, ENVIRONMENT).map(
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
  return withoutOwnFaults(
    findings
      .filter(({ exemption }) => exemption === undefined)
      .map((finding) => ({
        policy: finding.policy,
        level: finding.level,
        resource: nameOf(finding.urn),
        messageId: finding.messageId,
        data: evidenceOf(finding.data),
        message: textOf(finding),
        fixes: finding.fixes,
      })),
  );
}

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

/** The steps of a refreshed preview for one resource. */
export function stepsOf({ type, name, inputs, ignoreChanges }: TestResource, fate: Fate = {}): Step[] {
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
  it(`${expected.length === 0 ? "passes" : "reports"} ${title}`, async () =>
    assertFindings(await findingsOfSteps(steps, options), expected));
}
