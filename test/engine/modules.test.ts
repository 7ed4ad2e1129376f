import assert from "node:assert/strict";
import { runCommand } from "../support/command";
import { follows } from "../support/follows";
import { unchecked } from "../support/printed";
import { bounds, GKE_POOL } from "../support/resources";
import { assertRun } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const POOL = "module.gke.google_container_node_pool.work";

describe("a pool in a view of terraform-module", () => {
  follows("exemptIf", "a new resource", "a view", async (compare) => {
    const addresses = [POOL, "module.gke.google_service_account.nodes"];
    const project = await projectWith(program(declare("module:index:ModuleState", "gke", { addresses })));
    assertRun(
      await project.up({ flags: ["--skip-preview"] }),
      unchecked(
        "The package terraform-module runs this resource, and shows a policy none of its settings. Those of a module that the package hcl runs are checked. If you have checked it yourself, exempt the resource.",
        POOL,
      ),
    );
    const before = await runCommand(project, ["audit"]);
    const config = { unchecked: { exemptions: [{ resource: POOL, reason: "Read by eye." }] } };
    const after = await runCommand(project, ["audit"], { config });
    assert.deepEqual(
      [before, after].map(({ findings }) =>
        findings.map(({ resource, exemption }) => [resource, exemption !== null]),
      ),
      [[[POOL, false]], [[POOL, true]]],
    );
    compare(before.findings, after.findings);
  });
});

describe("a pinned count in a module of Pulumi HCL", () => {
  const inModule = (name, nodeCount?) =>
    `new pulumi.CustomResource("gcp:container/nodePool:NodePool", "${name}", ${JSON.stringify({ ...GKE_POOL, name, nodeCount, ...bounds(0, 9) })}, { parent: new pulumi.ComponentResource("hcl:index:Module", "${name}-module") });`;
  let pinned, mended;
  before(async () => {
    const project = await projectWith(program(inModule("old", 2)));
    pinned = await project.up({ withIds: true, flags: ["--skip-preview"] });
    project.edit({ files: program(inModule("old") + inModule("new")) });
    mended = await project.up({ flags: ["--skip-preview"] });
  });

  for (const [subject, change] of [
    ["a new resource", "create new"],
    ["a running resource", "update old"],
  ] as const)
    follows("changeModuleInput", subject, "the count is left out", (compare) => {
      assertRun(mended);
      assert.ok(mended.changes.includes(change), mended.output);
      compare(pinned.findings, mended.findings);
    });
});
