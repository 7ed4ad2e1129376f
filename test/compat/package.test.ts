import assert from "node:assert/strict";
import { join } from "node:path";
import { minVersion } from "semver";
import { peerDependencies } from "../../package.json";
import { builtCopy, packTarball } from "../../tools/engine/pack";
import { PINNED_SDK } from "../../tools/engine/packages";
import { attempt, run } from "../../tools/engine/shell";
import { group, script } from "../engine/preview/support";
import { blocks, section } from "../support/docs";
import { assertWorks, COMMIT, env, folderWithTarball, sdksIn, shell } from "../support/installs";

const OLDEST_SDK = minVersion(peerDependencies["@pulumi/pulumi"]).version;

describe("the package", function () {
  this.timeout(900_000);

  it("holds compiled code and docs, and no tests or fixtures", async () => {
    const files = (await run("tar", ["-tzf", await packTarball()])).trim().split("\n");
    const top = new Set(files.map((file) => file.split("/")[1]));
    assert.deepEqual([...top].sort(), [
      "LICENSE",
      "PulumiPolicy.yaml",
      "README.md",
      "configs",
      "dist",
      "docs",
      "package.json",
    ]);
    assert.deepEqual(
      files.filter((file) => /\.test\.|fixtures|(?<!\.d)\.ts$/.test(file)),
      [],
    );
  });

  it("is a working pack when unpacked and installed as the CI page says", async () => {
    const folder = await folderWithTarball();
    await shell(blocks(section("docs/ci.md", "Installing"), "sh")[0], folder);
    await assertWorks(join(folder, "clusterguard"));
    assert.deepEqual(sdksIn(join(folder, "clusterguard")), [PINNED_SDK]);
  });

  it("leaves a project's own SDK as it is, and works with the oldest that it supports", async () => {
    const cwd = await folderWithTarball({
      "package.json": "{}",
      "check.js": `require("clusterguard/testing").checkProgram("./program.js").then(([{ policy }]) => console.log(policy));`,
      "program.js": script(group("api", 1, 6, 5))["index.js"],
    });
    // That saves a range which any later SDK would meet.
    await shell(`npm install @pulumi/pulumi@${OLDEST_SDK} && npm install --save-dev ./*.tgz`, cwd);
    assert.deepEqual(sdksIn(cwd), [OLDEST_SDK]);
    await assertWorks(join(cwd, "node_modules/clusterguard"));
    assert.equal(await shell("node check.js", cwd), "node-pool-size-range\n");
  });

  it("changes no tracked file when `npm pack` fails half way", async () => {
    const cwd = builtCopy();
    await shell(COMMIT, cwd);
    const { exitCode, output } = await attempt("npm", ["pack", "--pack-destination", "no/such/folder"], {
      cwd,
      env,
    });
    assert.match(`${exitCode} ${output}`, /^[^0].*ENOENT/s);
    assert.equal(await shell("git status --porcelain --untracked-files=no", cwd), "");
  });
});
