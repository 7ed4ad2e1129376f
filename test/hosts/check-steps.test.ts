import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { defineRule } from "../../core/rule";
import * as policies from "../../policies";
import { editRules } from "../../policies/edits";
import { filesIn } from "../support/docs";
import { assertFindings, current, findingOf, unchecked } from "../support/findings";
import { nodeGroup, scaling } from "../support/resources";
import { findingsOfSteps, judges, stepsOf, urnOf } from "../support/steps";
import { passes } from "../support/table";

const type = "acme:index:Database";
const urn = urnOf(type, "subject");
const state = (disk: unknown, outputs = { disk }) => ({ urn, type, inputs: { disk }, outputs });

const seen = findingOf("disks", "mandatory");
const disks = defineRule({
  name: "disks",
  description: "Reports each disk.",
  level: "mandatory",
  messages: { seen: () => "Seen." },
  covers: (each) => each === type,
  resource: (_, context) => context.report("seen"),
  change(resource, context) {
    const { operation, previous, stored, live } = resource.change;
    const sizes = [previous, stored, live, resource].map((each) => each?.inputs.at("disk").number ?? null);
    context.report("seen", { operation, sizes });
  },
});

describe("a user's rule on a change", () => {
  const check = (steps) => findingsOfSteps(steps, { rules: [disks] });

  it("gets the previous inputs, the stored and live outputs, and the new inputs", async () => {
    const steps = [
      { op: "refresh", urn, oldState: state(1, { disk: 2 }) },
      { op: "update", urn, oldState: state(3), newState: state(4) },
    ];
    assertFindings(await check(steps), [seen("seen", { operation: "update", sizes: [1, 2, 3, 4] })]);
  });

  it("has a gap where it reads a secret", async () => {
    assertFindings(await check([{ op: "update", urn, oldState: state("[secret]"), newState: state(4) }]), [
      seen("seen", { operation: "update", sizes: [null, null, null, 4] }),
      unchecked("maskedInputs", { paths: ["disk"] }).says(
        "Pulumi hides secrets in a preview's plan, so what the update does to disk was not checked. If you have checked it yourself, exempt the resource.",
      ),
    ]);
  });

  describe("with an exemption", () => {
    const steps = [{ op: "update", urn, oldState: state(1), newState: state(4) }];
    const terms = { resource: "subject", reason: "Planned.", expires: "2026-01-03" };

    it("lets the edit through for the stack's own, whose notice is the pack's to give", async () => {
      const stackConfig = { "clusterguard:exemptions": JSON.stringify([{ policy: "disks", ...terms }]) };
      const environment = { now: new Date("2026-01-01"), stackConfig, projectFolders: [] };
      const config = { "exemptions-current": { teamDays: 3 } };
      assertFindings(await findingsOfSteps(steps, { rules: [disks], config, environment }), []);
    });

    it("warns of one that is about to end", async () => {
      const config = { "exemptions-current": { warnDays: 3 }, disks: { exemptions: [terms] } };
      assertFindings(await findingsOfSteps(steps, { rules: [disks], config }), [
        current("expiring", { policy: "disks", ...terms, days: 2, finding: "Seen." }),
      ]);
    });
  });
});

describe("the rule on a change in the docs", () => {
  const module = { exports: { rules: [] }, require: () => policies };
  runInNewContext(filesIn("docs/own-pack.md")["change-rules.js"], module);
  const raisedTo = (max: number) => ({
    steps: stepsOf(nodeGroup(scaling(1, 2, 5)), { edit: scaling(1, 2, max) }),
    rules: [...module.exports.rules],
  });
  judges("a maximum that doubles", raisedTo(10));
  judges(
    "one that grows faster",
    raisedTo(11),
    findingOf("pool-growth", "mandatory")("tooFast", { path: "scalingConfig.maxSize", from: 5, to: 11 }),
  );
});

describe("the policies of the command alone", () => {
  const names = editRules.map(({ name }) => name);
  const exemptions = [{ resource: "subject", reason: "Meant." }];
  const group = nodeGroup(scaling(1, 2, 5));
  const steps = stepsOf(group, { op: "delete" });

  it("are named to the engine, and are not in the pack", () => {
    assert.deepEqual(Object.keys(policies.commandOnlyPolicies), names);
    assert.deepEqual(
      policies.createPolicies().filter(({ name }) => names.includes(name)),
      [],
    );
  });
  passes("their options in the test helper", {
    resources: [group],
    config: Object.fromEntries(names.map((name) => [name, { exemptions }])),
  });
  judges("one that is disabled", { steps, config: { "node-pool-edit-safe": "disabled" } });
  judges(
    "their unknown options, and none that the pack reports",
    { steps: [], config: { "node-pool-kept": { exempt: [] }, "node-pool-matches-cloud": { alive: true } } },
    unchecked(
      "unknownOption",
      { rule: "node-pool-kept", option: "exempt", known: ["enforcementLevel", "exemptions"] },
      "shop-dev",
    ),
  );
});
