import assert from "node:assert/strict";
import strict from "../../configs/strict.json";
import { sorted } from "../support/printed";
import { capacity, GKE_POOL, PLACE, scaling } from "../support/resources";
import { assertRun } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const SCHEDULE = "aws:autoscaling/schedule:Schedule";
const GROUP = "aws:eks/nodeGroup:NodeGroup";
const urn = (type, name) => `urn:pulumi:dev::shop::${type}::${name}`;
const summary = ({ findings }) => sorted(findings).map(({ resource, policy }) => `${resource} ${policy}`);

describe("resources that the engine sends with no inputs", () => {
  let project;
  before(async () => {
    const files = program(
      [
        declare(GROUP, "hotfix", scaling(1, 1, 2)),
        declare(GROUP, "spare", scaling(0, 1, 2)),
        declare(SCHEDULE, "morning", { minSize: 0 }),
        declare("gcp:container/cluster:Cluster", "cluster", { ...PLACE, name: "shop" }),
        declare("gcp:container/nodePool:NodePool", "workers", {
          ...GKE_POOL,
          initialNodeCount: 1,
          nodeCount: 1,
        }),
        `const seed = "/home/dana/shop/seed.sql";
        new (class extends pulumi.dynamic.Resource {})({ create: async () => ({ id: seed }) }, "seed", {});`,
      ].join("\n"),
    );
    project = await projectWith(files, { stackConfig: { minSize: "0" } });
  });

  it("get no finding when --target leaves them out, and may have held a configured 0", async () => {
    const run = await project.preview({ flags: ["--target", urn(GROUP, "hotfix")], policyConfig: strict });
    assertRun(run);
    assert.ok(run.changes.includes("create hotfix"));
  });

  it("get none when --exclude does, while the rest are judged", async () => {
    const flags = ["--exclude", urn(SCHEDULE, "morning"), "--exclude", urn(GROUP, "spare")];
    assert.deepEqual(summary(await project.preview({ flags })), [
      "cluster node-pool-size-plausible",
      "seed serialized-code-portable",
      "workers node-pool-settings-compatible",
    ]);
  });

  it("get none in an audit if they were only read, unlike one that the stack manages", async () => {
    const audited = await projectWith(
      program(`${declare(SCHEDULE, "managed", { minSize: 0 })}
        new pulumi.CustomResource("${SCHEDULE}", "read", {}, { id: "morning" });`),
    );
    audited.setDrift({ morning: capacity(2, 3, 6) });
    await audited.deployUnguarded();
    const resources = await audited.resources();
    assert.equal(resources.find(({ external }) => external).inputs, undefined);
    assert.deepEqual(summary(await audited.analyze()), ["managed node-pool-size-preserved"]);
  });
});
