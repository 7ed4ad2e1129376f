import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../../core/urn";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { sorted } from "../support/printed";
import { assertPreview, group, preview, script } from "./preview/support";
import { projectWith } from "./programs";

const BUCKET = "aws:s3/bucket:Bucket";
const reason = "Resized by hand until the migration.";

/** A pack from `createPolicies`, which never takes the fast path. */
function composedPack(otherPolicies: string) {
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

const EXEMPT = { "node-pool-size-range": { exemptions: [{ resource: "legacy", reason }] } };

const readsAndEdits = (name) => `{
  name: "${name}", description: "Reads and then edits.", enforcementLevel: "advisory",
  validateResource({ props }, report) { if (props.acl) { report(props.acl); props.acl = "edited"; } },
  validateStack: ({ resources }, report) => report(resources.filter(({ props }) => props.acl).length + " bucket"),
}`;
const OTHERS = ["first", "second"];

describe("the fast path of our own packs", () => {
  let project, fast, plain;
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
    const options = {
      flags: ["--json"],
      env: { PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "true" },
      policyConfig: { ...EXEMPT, "inputs-portable": { allowed: [] } },
    };
    fast = await project.preview(options);
    plain = await project.preview({ ...options, pack: composedPack(OTHERS.map(readsAndEdits).join()) });
  });

  it("finds what the plain path finds", () => {
    assert.deepEqual(brief(fast), ["api node-pool-size-range", "shop-dev unchecked"]);
    assert.deepEqual(
      sorted(fast.findings),
      sorted(plain.findings).filter(({ policy }) => !OTHERS.includes(policy)),
    );
  });

  it("skips the types that no rule covers, in the shipped pack alone", () =>
    assert.deepEqual([skippedIn(fast.stdout), skippedIn(plain.stdout)], [["app", "legacy", "logs"], []]));

  it("blinds no other policy of a composed pack, and each gets properties of its own", () =>
    assert.deepEqual(
      OTHERS.map((name) =>
        plain.findings.filter(({ policy }) => policy === name).map(({ message }) => message),
      ),
      OTHERS.map(() => ["private", "1 bucket"]),
    ));

  it("knows a skipped ancestor in a preview, and counts what it skips", async () => {
    const run = await preview(project, [], { config: EXEMPT });
    assertPreview(
      run,
      1,
      "api node-pool-size-range aboveMaximum mandatory index.js:7",
      "old node-pool-size-range aboveMaximum mandatory index.js:6 exemption",
    );
    assert.deepEqual(run.result.stacks[0].checked, { resources: 7, nodePools: 2, serializedCode: 0 });
  });
});
