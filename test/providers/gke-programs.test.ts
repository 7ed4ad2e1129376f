import assert from "node:assert/strict";
import type { Run } from "../../tools/engine/project";
import { assertRun } from "../engine/known-faults";
import { follows } from "../support/follows";
import { Cloud } from "./cloud";
import { gkeCluster, gkePool } from "./support/kinds";
import { programOf, projectOn, providerCode } from "./support/stack";

describe("whole programs on the google provider", () => {
  let cloud: Cloud;
  before(async () => (cloud = await Cloud.start()));
  after(() => cloud.close());

  describe("with a configured 0 that `||` replaces", () => {
    const POOLS = { fixed: "nodeCount", ignored: "initialNodeCount", careless: "initialNodeCount" };
    const program = (operator: string, ages: string[]) => ({
      "index.js": [
        'const pulumi = require("@pulumi/pulumi");',
        `const provider = ${providerCode(cloud, "gcp")};`,
        `const count = new pulumi.Config().getNumber("nodeCount") ${operator} 3;`,
        ...ages.flatMap((age) =>
          Object.entries(POOLS).map(([pool, key]) => {
            const ignoreChanges = operator === "??" && pool === "ignored" ? `["${key}"]` : "[]";
            const inputs = `{ ...${JSON.stringify(gkePool.inputs(`${age}-${pool}`))}, ${key}: count }`;
            return `new pulumi.CustomResource("${gkePool.type}", "${age}-${pool}", ${inputs}, { provider, deleteBeforeReplace: true, ignoreChanges: ${ignoreChanges} });`;
          }),
        ),
      ].join("\n"),
    });
    let faulty: Run, mended: Run;
    before(async () => {
      const project = await projectOn(cloud, [gkePool], {
        files: program("||", ["old"]),
        stackConfig: { nodeCount: "0" },
      });
      faulty = await project.up({ withIds: true });
      project.edit({ files: program("??", ["old", "new"]) });
      mended = await project.up();
      assertRun(mended);
    });
    const nodes = (age: string) => Object.keys(POOLS).map((pool) => cloud.gke.nodes(`${age}-${pool}`));

    for (const each of ["useNullishDefault", "ignoreIfExists"]) {
      follows(each, "a new resource", "each pool starts empty", (compare) => {
        compare(faulty.findings, mended.findings);
        assert.deepEqual(nodes("new"), [0, 0, 0]);
      });
      follows(
        each,
        "a running resource",
        "a count shrinks, and an initial one replaces unless it is ignored",
        (compare) => {
          compare(faulty.findings, mended.findings);
          assert.deepEqual(nodes("old"), [0, 3, 0]);
          assert.deepEqual(cloud.gke.deleted, ["host-old-careless/old-careless"]);
        },
      );
    }
  });

  it("lets a cluster through with the inputs that an import reads back", async () => {
    const cluster = {
      type: gkeCluster.type,
      name: "shop",
      inputs: { ...gkeCluster.inputs("shop"), initialNodeCount: 2 },
    };
    const project = await projectOn(cloud, [gkePool], { files: programOf(cloud, [cluster]) });
    await project.deployUnguarded();
    const resources = await project.resources();
    const { nodePools, nodeConfig } = resources.find(({ type }) => type === cluster.type).outputs;
    const [{ name, initialNodeCount, nodeCount }] = nodePools;
    const readBack = {
      nodeConfig: { machineType: nodeConfig.machineType },
      nodePools: [{ name, initialNodeCount, nodeCount }],
    };

    project.edit({ files: programOf(cloud, [{ ...cluster, inputs: { ...cluster.inputs, ...readBack } }]) });
    const run = await project.preview();
    assertRun(run);
    assert.deepEqual(run.changes, []);
  });
});
