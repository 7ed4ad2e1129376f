import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { sorted } from "../support/printed";
import { assertPreview, group, preview, script } from "./preview/support";
import { projectWith } from "./programs";

const BUCKET = "aws:s3/bucket:Bucket";
const reason = "Resized by hand until the migration.";

/** A pack from `createPolicies`. */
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

const brief = ({ findings }) => findings.map(({ resource, policy }) => `${resource} ${policy}`).sort();

const EXEMPT = { "node-pool-size-range": { exemptions: [{ resource: "legacy", reason }] } };

const readsAndEdits = (name) => `{
  name: "${name}", description: "Reads and then edits.", enforcementLevel: "advisory",
  validateResource({ props }, report) { if (props.acl) { report(props.acl); props.acl = "edited"; } },
  validateStack: ({ resources }, report) => report(resources.filter(({ props }) => props.acl).length + " bucket"),
}`;
const OTHERS = ["first", "second"];

describe("a composed pack", () => {
  let project, shipped, composed;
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
      policyConfig: { ...EXEMPT, "inputs-portable": { allowed: [] } },
    };
    shipped = await project.preview(options);
    composed = await project.preview({ ...options, pack: composedPack(OTHERS.map(readsAndEdits).join()) });
  });

  it("finds what the shipped pack finds", () => {
    assert.deepEqual(brief(shipped), ["api node-pool-size-range", "shop-dev unchecked"]);
    assert.deepEqual(
      sorted(shipped.findings),
      sorted(composed.findings).filter(({ policy }) => !OTHERS.includes(policy)),
    );
  });

  it("blinds no other policy, and each gets properties of its own", () =>
    assert.deepEqual(
      OTHERS.map((name) =>
        composed.findings.filter(({ policy }) => policy === name).map(({ message }) => message),
      ),
      OTHERS.map(() => ["private", "1 bucket"]),
    ));

  it("knows an ancestor that no rule covers in a preview, and counts it", async () => {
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
