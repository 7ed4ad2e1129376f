import assert from "node:assert/strict";
import type { ShownFix } from "../../core/fix";
import { commandRules } from "../../hosts/preview/rules";
import { record } from "./ledger";

// What a test expects of the rules: a message id and its data, in the form of `evidenceOf`.

const OURS = new Set(commandRules().all.map(({ name }) => name));

class Expected {
  declare message?: string;
  declare problem?: string;
  declare fixes?: readonly ShownFix[];

  constructor(
    readonly policy: string,
    readonly level: "advisory" | "mandatory",
    readonly resource: string,
    readonly messageId: string,
    readonly data: object,
  ) {}

  /** Asserts the wording too. One test does that for each way in which a message can be worded. */
  says(message: string) {
    return { ...this, message };
  }
}

export type Expectation = Omit<Expected, "says">;

/** Makes the function that states a finding of one policy. */
export const findingOf =
  (policy: string, level: Expected["level"], usualResource = "subject") =>
  (messageId: string, data: object = {}, resource = usualResource) =>
    new Expected(policy, level, resource, messageId, data);

export const range = findingOf("node-pool-size-range", "mandatory");
export const preserved = findingOf("node-pool-size-preserved", "mandatory");
export const compatible = findingOf("node-pool-settings-compatible", "mandatory");
export const limits = findingOf("node-pool-within-limits", "mandatory");
export const minimum = findingOf("node-pool-reaches-minimum", "advisory");
export const autoscaler = findingOf("node-pool-autoscaler-in-charge", "advisory");
export const canScale = findingOf("node-pool-can-scale", "advisory");
export const drift = findingOf("node-pool-matches-cloud", "advisory");
export const applied = findingOf("node-pool-config-applied", "advisory", "project-stack");
export const plausible = findingOf("node-pool-size-plausible", "advisory");
export const editSafe = findingOf("node-pool-edit-safe", "mandatory");
export const kept = findingOf("node-pool-kept", "advisory");
export const code = findingOf("serialized-code-portable", "mandatory");
export const stable = findingOf("serialized-code-stable", "advisory");
export const credential = findingOf("credentials-out-of-state", "advisory");
export const input = findingOf("inputs-portable", "advisory");
export const current = findingOf("exemptions-current", "advisory");
export const unchecked = findingOf("unchecked", "advisory");

export const advisory = (found: Expectation): Expectation => ({ ...found, level: "advisory" });

/** Compares a finding's wording only where the expectation has one. */
export function assertFindings(actual: Expectation[], expected: Expectation[]) {
  assert.deepEqual(
    actual.map(({ policy, level, resource, messageId, data, message }, index) => {
      const isWorded = expected[index] === undefined || expected[index].message !== undefined;
      return { policy, level, resource, messageId, data, ...(isWorded && { message }) };
    }),
    expected.map((each) =>
      Object.fromEntries(Object.entries(each).filter(([key]) => key !== "fixes" && key !== "problem")),
    ),
  );
  for (const finding of actual) if (OURS.has(finding.policy) && finding.fixes) assertCanBeActedOn(finding);
  for (const [index, { messageId, fixes = [] }] of actual.entries())
    if (expected[index].message !== undefined)
      record({ kind: "worded", messageId, fixes: fixes.map(({ id }) => id) });
}

/** By the ledger, every message id comes through here. */
function assertCanBeActedOn({ problem, fixes, message }: Expectation) {
  assert.ok(problem.length <= 200, `The problem is too long: ${problem}`);
  assert.ok(fixes.length > 0, `There is no fix: ${message}`);
  assert.ok(
    fixes[0].safety === "safe" || fixes.every(({ safety }) => safety !== "safe"),
    `The safe way is not first: ${message}`,
  );
  for (const text of [message, ...fixes.map(({ code = "" }) => code)])
    assert.doesNotMatch(
      text,
      /\b(\w+_URN|URN|POOL|CLUSTER|LOCATION|PROJECT|NAME|NODES_PER_ZONE|undefined|NaN)\b|\[object /,
    );
}
