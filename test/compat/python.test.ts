import assert from "node:assert/strict";
import { join } from "node:path";
import { pythonEnvironment } from "../../tools/engine/python";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf } from "../../tools/examples";
import { assertRun, FINDINGS, providerPath } from "../engine/known-faults";
import { projectWith } from "../engine/programs";
import { code } from "../support/findings";

const PROVIDER = filesOf("provider-path-python", "repaired");
const withMain = (source, more = {}) => ({
  ...PROVIDER,
  "__main__.py": `from pulumi.dynamic import *\nclass Script(Resource): pass\n${source}`,
  ...more,
});
const sourceFile = (path, fix) =>
  code(
    `The dynamic provider holds "${path}", since Python stores the file name with code that it pickles whole. Every other checkout will plan an update. ${fix} Then run one pulumi up to clean the state.`,
    "seed",
  );

describe("real Python programs", () => {
  let env;
  before(async function () {
    this.timeout(0);
    env = await pythonEnvironment((await currentToolchain()).path);
  });

  /** Blocks the fault; then the example's repaired program deploys, and plans nothing from another folder. */
  async function assertMended(files, findingIn, repaired = PROVIDER) {
    const project = await projectWith(files, { env });
    assertRun(await project.preview(), findingIn(project.folder));
    project.edit({ files: repaired });
    assertRun(await project.up());
    project.moveToAnotherFolder();
    const elsewhere = await project.preview();
    assertRun(elsewhere);
    assert.deepEqual(elsewhere.changes, []);
  }

  const inScript = (folder) => providerPath(join(folder, "sql/seed.sql"), "script", "seed");

  it("mends a captured path with a relative one", () =>
    assertMended(filesOf("provider-path-python"), inScript));

  it("mends it with the file's contents", () => {
    const seed = PROVIDER["seed.py"].replace(".read_text()", "");
    const main = PROVIDER["__main__.py"].replace('.sql")', '.sql").read_text()');
    return assertMended(filesOf("provider-path-python"), inScript, {
      ...PROVIDER,
      "seed.py": seed,
      "__main__.py": main,
    });
  });

  it("mends a class in __main__.py by moving it", () =>
    assertMended(
      withMain(
        'class Seed(ResourceProvider):\n    def create(self, props):\n        return CreateResult("seed", {})\nScript(Seed(), "seed", {})',
      ),
      (folder) =>
        sourceFile(
          join(folder, "__main__.py"),
          "Move the provider's class out of __main__.py, to the top level of a module that the program imports.",
        ),
    ));

  it("mends a nested class by lifting it", () => {
    const factory =
      "from pulumi.dynamic import *\ndef make():\n    class Seed(ResourceProvider):\n        def create(self, props):\n            pass\n    return Seed()";
    return assertMended(
      withMain('import factory\nScript(factory.make(), "seed", {})', { "factory.py": factory }),
      (folder) =>
        sourceFile(
          join(folder, "factory.py"),
          "Use only classes and functions from the top level of an imported module: no nested ones, and no lambdas.",
        ),
    );
  });

  it("blocks the empty node group on pulumi-eks 0.36.0, and passes sizes that are no defaults", async () => {
    const files = filesOf("eks-zero-size-python");
    const project = await projectWith(files, { env });
    assertRun(await project.preview(), FINDINGS["eks-zero-size-plugin"]());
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
