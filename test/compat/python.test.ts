import assert from "node:assert/strict";
import { pythonEnvironment } from "../../tools/engine/python";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf, GROWN_GROUP } from "../../tools/examples";
import { CONTENTS, followAll } from "../engine/fixes/paths-journey";
import { assertRun, FINDINGS } from "../engine/known-faults";
import { assertPreview, preview } from "../engine/preview/support";
import { projectWith } from "../engine/programs";
import { follows } from "../support/follows";
import { code } from "../support/printed";
import { IN_PYTHON } from "../support/path-advice";

const seedClass = (name) => `
class ${name}(ResourceProvider):
    def __init__(self, script=""):
        self.script = script
    def outs(self):
        return {"size": len(self.script if isinstance(self.script, str) else self.script.read_text())}
    def create(self, props):
        return CreateResult("seed", self.outs())
    def update(self, id, olds, news):
        return UpdateResult(self.outs())
`;
const LIBRARY = `import os
from pulumi.dynamic import *
${seedClass("Seed")}
class Unencrypted(Seed):
    serialize_as_secret_always = False
class Holding(Seed):
    def __init__(self, **values):
        self.script = ""
        self.__dict__.update(values)
class HoldingUnencrypted(Holding):
    serialize_as_secret_always = False
class Reading(Unencrypted):
    def outs(self):
        return {"size": len(os.environ["SHOP_TOKEN"])}
def nested():${seedClass("Nested").replaceAll("\n", "\n    ")}return Nested()
`;
const filesFor = (steps) => ({
  "seed.sql": CONTENTS,
  "library.py": LIBRARY,
  "__main__.py": [
    "from pathlib import Path\nfrom pulumi.dynamic import *\nfrom library import *\nclass Script(Resource): pass",
    seedClass("InMain"),
    ...steps.map(([name, provider]) => `Script(${provider}, "${name}", {})`),
  ].join("\n"),
});

const FILE = 'Path("seed.sql")';
const REGIONS = '{"eu", "us", "asia"}';
const HOLDS_TOKEN = 'HoldingUnencrypted(token=os.environ["SHOP_TOKEN"])';

describe("real Python programs", () => {
  let env;
  before(async function () {
    this.timeout(0);
    env = await pythonEnvironment((await currentToolchain()).path);
  });

  describe("with machine paths, unstable values and credentials", () => {
    const effect = "update";
    followAll(
      [
        {
          name: "relative",
          fixes: ["captureRelativePath", "cleanState"],
          faulty: `Seed(${FILE}.resolve())`,
          fixed: `Seed(${FILE})`,
          effect,
        },
        {
          name: "contents",
          fixes: ["captureContentsInPython"],
          faulty: `Seed(${FILE}.resolve())`,
          fixed: `Seed(${FILE}.read_text())`,
          effect,
        },
        {
          name: "unencrypted",
          fixes: ["captureContentsInPython"],
          faulty: `Unencrypted(${FILE}.resolve())`,
          fixed: `Unencrypted(${FILE}.read_text())`,
          effect,
          showsContents: true,
        },
        { name: "main", fixes: ["moveClassOutOfMain"], faulty: "InMain()", fixed: "Seed()", effect },
        { name: "nested", fixes: ["useTopLevelCode"], faulty: "nested()", fixed: "Seed()", effect },
        {
          name: "set",
          fixes: ["useSortedTuple"],
          faulty: `Holding(regions=${REGIONS})`,
          fixed: `Holding(regions=tuple(sorted(${REGIONS})))`,
          effect,
          isUnstable: true,
        },
        {
          name: "environment",
          fixes: ["readEnvironmentInside"],
          faulty: "Holding(env=os.environ)",
          fixed: "Reading()",
          effect,
          isUnstable: true,
        },
        {
          name: "token",
          fixes: ["readCredentialInside"],
          faulty: HOLDS_TOKEN,
          fixed: "Reading()",
          effect,
        },
        {
          name: "token-secret",
          fixes: ["keepProviderSecret"],
          faulty: HOLDS_TOKEN,
          fixed: HOLDS_TOKEN.replace("Unencrypted", ""),
          effect,
        },
      ],
      () => projectWith(filesFor([]), { env: { ...env, SHOP_TOKEN: `${CONTENTS}-Zq81xTq7` } }),
      filesFor,
    );
  });

  it("get fixes in Python, which pass once they are pasted (long)", async () => {
    const program = (limit, options = "") => ({
      "__main__.py": `import pulumi, pulumi_aws as aws
aws.eks.NodeGroup("web", cluster_name="shop", node_role_arn="arn", subnet_ids=["a"],
    scaling_config={"min_size": 1, "desired_size": 2, "max_size": 5},
    tags={"k8s.io/cluster-autoscaler/enabled": "true"},
    update_config={
        ${limit}
    },
    ${options})`,
    });
    const project = await projectWith(program('"max_unavailable": 9,'), { env });
    const { findings } = await preview(project);
    assert.match(
      findings[0].problem,
      /^update_config\.max_unavailable is 9, but scaling_config\.max_size is 5\./,
    );
    project.edit({ files: program(...(findings.map(({ fixes }) => fixes[0].code) as [string, string])) });
    assertPreview(await preview(project), 0);
  });

  describe("with a configured 0 that `or` replaces", () => {
    const program = (count, ...pools) => ({
      "__main__.py": [
        'import pulumi\nasked = pulumi.Config().get_int("nodeCount")',
        ...pools.map(
          (name) =>
            `pulumi.CustomResource("gcp:container/nodePool:NodePool", "${name}", {"cluster": "shop", "nodeCount": ${count}})`,
        ),
      ].join("\n"),
    });
    let faulty, mended, state;
    before(async () => {
      const project = await projectWith(program("asked or 3", "running"), {
        env,
        stackConfig: { nodeCount: "0" },
      });
      faulty = await project.up({ withIds: true });
      project.edit({ files: program("3 if asked is None else asked", "running", "new") });
      mended = await project.up();
      state = await project.resources();
    });

    for (const [name, operation] of [
      ["new", "create"],
      ["running", "update"],
    ] as const) {
      follows("testForNone", `a ${name} resource`, "the pool gets the 0", (compare) => {
        compare(faulty.findings, mended.findings);
        assertRun(mended);
        assert.deepEqual(
          mended.changes.filter((change) => change.endsWith(` ${name}`)),
          [`${operation} ${name}`],
        );
        assert.equal(state.find(({ urn }) => urn.endsWith(`::${name}`)).inputs.nodeCount, 0);
      });
    }
  });

  it("blocks the example's captured path, and deploys its repair (long)", async () => {
    const project = await projectWith(filesOf("provider-path-python"), { env });
    assertRun(
      await project.preview(),
      code(`The dynamic provider holds "[secret]" in script. ${IN_PYTHON}`, "seed"),
    );
    project.edit({ files: filesOf("provider-path-python", "repaired") });
    assertRun(await project.up());
  });

  it("has a harmful edit stopped by the command, which also reads a provider that the steps mask (long)", async () => {
    const files = filesOf("provider-path-python");
    const withGroup = (maxSize) => ({
      ...files,
      // Pulumi takes the position from the caller of a resource class's constructor.
      "pools.py": `import pulumi_aws as aws\n\naws.eks.NodeGroup("workers", cluster_name="shop", node_role_arn="arn", subnet_ids=["a"], scaling_config={"min_size": 2, "desired_size": 2, "max_size": ${maxSize}})`,
      "__main__.py": `import pools\n${files["__main__.py"]}`,
    });
    const project = await projectWith(withGroup(40), { env });
    await project.deployUnguarded();
    project.setDrift(GROWN_GROUP);
    project.edit({ files: withGroup(60) });
    const run = await preview(project);
    assertPreview(
      run,
      1,
      "workers node-pool-edit-safe shrinks mandatory pools.py:3",
      "seed serialized-code-portable pathInPythonProvider mandatory __main__.py:13",
    );
    assert.equal(run.result.stacks[0].checked.serializedCode, 1);
  });

  it("blocks the empty node group on pulumi-eks 0.36.0, and passes sizes that are no defaults (long)", async () => {
    const files = filesOf("eks-zero-size-python");
    const project = await projectWith(files, { env });
    const found = FINDINGS["eks-zero-size-plugin"]();
    const message = found.message.replace(
      /^.*? is 2/,
      "scaling_config.min_size is 1 and scaling_config.desired_size is 2",
    );
    assertRun(await project.preview(), { ...found, message, resource: "render" });
    project.edit({
      files: {
        "__main__.py": files["__main__.py"].replace(
          "min_size=0, desired_size=0",
          "min_size=3, desired_size=4",
        ),
      },
    });
    assertRun(await project.preview());
  });
});
