import assert from "node:assert/strict";
import { runCommand } from "../support/command";
import { follows } from "../support/follows";
import { unchecked } from "../support/printed";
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
