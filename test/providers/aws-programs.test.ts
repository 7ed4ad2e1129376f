import assert from "node:assert/strict";
import type { Run } from "../../tools/engine/project";
import { assertRun } from "../engine/known-faults";
import { follows } from "../support/follows";
import { Cloud } from "./cloud";
import { eksGroup } from "./support/kinds";
import { projectOn, providerCode, urnOf } from "./support/stack";

describe("an EKS program with a configured minimum of 0 that `||` replaces", () => {
  let cloud: Cloud;
  let faulty: Run, mended: Run;

  const group = (name: string, ignoreChanges: string[] = []) =>
    `new pulumi.CustomResource("${eksGroup.type}", "${name}", { ...${JSON.stringify(eksGroup.inputs(name))}, scalingConfig }, { provider, ignoreChanges: ${JSON.stringify(ignoreChanges)} });`;
  const program = (operator: string, ...groups: string[]) => ({
    "index.js": [
      'const pulumi = require("@pulumi/pulumi");',
      `const provider = ${providerCode(cloud, "aws")};`,
      `const scalingConfig = { minSize: new pulumi.Config().getNumber("minSize") ${operator} 3, desiredSize: 5, maxSize: 40 };`,
      ...groups,
    ].join("\n"),
  });

  before(async () => {
    cloud = await Cloud.start();
    const project = await projectOn(cloud, [eksGroup], {
      files: program("||", group("old")),
      stackConfig: { minSize: "0" },
    });
    faulty = await project.up({ withIds: true });
    cloud.eks.scale("old", 30);

    project.edit({ files: program("??", group("old", ["scalingConfig.desiredSize"]), group("new")) });
    const refreshed = await project.up({
      flags: ["--refresh", "--target", urnOf({ ...eksGroup, name: "old" })],
    });
    assertRun(refreshed);
    assert.deepEqual(refreshed.changes, ["update old"]);
    mended = await project.up();
    assertRun(mended);
  });
  after(() => cloud.close());

  for (const each of ["useNullishDefault", "keepNodes"]) {
    follows(each, "a new resource", "an EKS group gets the minimum of 0", (compare) => {
      compare(faulty.findings, mended.findings);
      assert.deepEqual(cloud.eks.find("new").scalingConfig, { minSize: 0, desiredSize: 5, maxSize: 40 });
    });
    follows(
      each,
      "a running resource",
      "an EKS group gets the minimum of 0, and keeps its nodes",
      (compare) => {
        compare(faulty.findings, mended.findings);
        assert.deepEqual(cloud.eks.find("old").scalingConfig, { minSize: 0, desiredSize: 30, maxSize: 40 });
        assert.deepEqual(cloud.eks.deleted, []);
      },
    );
  }
});
