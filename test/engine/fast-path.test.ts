import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../../core/urn";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { scaling } from "../support/resources";
import { exportOf } from "../support/states";
import { assertPreview, GROUP, group, preview, rulesFile, saved, script } from "./preview/support";
import { projectWith } from "./programs";

const BUCKET = "aws:s3/bucket:Bucket";
const reason = "Resized by hand until the migration.";

const NO_BUCKETS = `{
  name: "no-buckets", description: "There are no buckets.", level: "mandatory", messages: { bucket: () => "It is one." },
  covers: (type) => type === "${BUCKET}",
  resource: (_, context) => context.report("bucket"),
}`;

/** A pack from `createPolicies`, which never takes the fast path. */
function composedPack(otherPolicies = "") {
  const folder = scratchFolder();
  writeFiles(folder, {
    "PulumiPolicy.yaml": "runtime: nodejs",
    "package.json": '{"version": "1.0.0"}',
    "index.js": `const { createPolicies } = require(${JSON.stringify(join(CHECKOUT, "dist/policies"))});
      new (require("@pulumi/policy").PolicyPack)("acme", { policies: [...createPolicies(), ${otherPolicies}] });`,
  });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

/** The SDK calls the capture not applicable to each resource that it is shown, so it passes only the others. */
const skippedIn = (events: string) =>
  events
    .split("\n")
    .filter((line) => line.includes('"policyAnalyzeSummaryEvent"'))
    .map((line) => JSON.parse(line).policyAnalyzeSummaryEvent)
    .filter(({ passed }) => passed.includes("serialized-code-capture"))
    .map(({ resourceUrn }) => nameOf(resourceUrn))
    .sort();

const brief = ({ findings }) => findings.map(({ resource, policy }) => `${resource} ${policy}`).sort();

describe("the fast path of our own packs", () => {
  let project;
  before(async () => {
    project = await projectWith(
      script(
        `new Any("${BUCKET}", "logs", { acl: "private" });`,
        'const team = new pulumi.ComponentResource("acme:index:Team", "legacy");',
        'const app = new pulumi.ComponentResource("acme:index:App", "app", {}, { parent: team });',
        group("old", 1, 6, 5, "{ parent: app }"),
        group("api", 1, 6, 5),
      ),
    );
  });

  it("finds what the plain path finds", async () => {
    const faulty = scaling(1, 6, 5);
    const state = exportOf(
      "shop/dev",
      { type: BUCKET, name: "logs" },
      { type: "acme:index:Team", name: "legacy" },
      { type: "acme:index:App", name: "app", parent: "legacy" },
      { type: GROUP, name: "old", inputs: faulty, parent: "app" },
      { type: GROUP, name: "api", inputs: faulty },
    );
    const options = {
      flags: ["--file", saved("state.json", state)],
      policyConfig: {
        "node-pool-size-range": { exemptions: [{ resource: "legacy", reason }] },
        "inputs-portable": { allowed: [] },
      },
    };
    const fast = await project.analyze(options);
    const plain = await project.analyze({ ...options, pack: composedPack() });
    assert.deepEqual(brief(fast), ["api node-pool-size-range", "shop-dev unchecked"]);
    assert.deepEqual(fast.findings, plain.findings);
  });

  it("skips the types that no rule covers, in the shipped pack alone", async () => {
    const env = { PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "true" };
    const skippedBy = async (pack) =>
      skippedIn((await project.pulumi(["preview", "--json", "--policy-pack", pack], env)).stdout);
    assert.deepEqual(await skippedBy(CHECKOUT), ["app", "legacy", "logs"]);
    assert.deepEqual(await skippedBy(composedPack()), []);
  });

  it("knows a skipped ancestor in a preview, and counts what it skips", async () => {
    const config = { "node-pool-size-range": { exemptions: [{ resource: "legacy", reason }] } };
    const run = await preview(project, [], { config });
    assertPreview(
      run,
      1,
      "api node-pool-size-range aboveMaximum mandatory index.js:7",
      "old node-pool-size-range aboveMaximum mandatory index.js:6 exemption",
    );
    assert.deepEqual(run.result.stacks[0].checked, { resources: 7, nodePools: 2, serializedCode: 0 });
  });

  it("is off when --rules adds a rule", async () => {
    const config = { "node-pool-size-range": "disabled" };
    const run = await preview(project, ["--rules", rulesFile(NO_BUCKETS)], { config });
    assertPreview(run, 1, "logs no-buckets bucket mandatory index.js:3");
  });

  it("blinds no other policy of a composed pack, and each gets properties of its own", async () => {
    const policy = (name) => `{
      name: "${name}", description: "Reads and then edits.", enforcementLevel: "advisory",
      validateResource({ props }, report) { if (props.acl) { report(props.acl); props.acl = "edited"; } },
      validateStack: ({ resources }, report) => report(resources.filter(({ props }) => props.acl).length + " bucket"),
    }`;
    const { findings } = await project.preview({
      pack: composedPack([policy("first"), policy("second")].join()),
      policyConfig: { "node-pool-size-range": "disabled" },
    });
    assert.deepEqual(findings.map(({ policy, message }) => `${policy} ${message}`).sort(), [
      "first 1 bucket",
      "first private",
      "second 1 bucket",
      "second private",
    ]);
  });
});
