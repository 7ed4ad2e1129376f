import assert from "node:assert/strict";
import { join } from "node:path";
import devTools from "../../tools/dev/package.json";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { copyOfSources, packTarball } from "../../tools/engine/pack";
import { PINNED_SDK } from "../../tools/engine/packages";
import { run } from "../../tools/engine/shell";
import { assertWorks, COMMIT, env, lockIn, sdksIn, shell } from "../support/installs";

/** The development tools that @pulumi/pulumi depends on too. */
const IN_THE_SDK = /^@grpc\/|^@types\/(node|semver)$/;

describe("the package", function () {
  this.timeout(900_000);

  it("gives a runner no development tool, even if its Pulumi asks for them, and an SDK for Node 20 under any npm", async () => {
    const cwd = scratchFolder();
    await run("tar", ["-xzf", await packTarball(), "--strip-components=1"], { cwd });
    // Before 10.8, npm takes a package's latest release whichever Node that needs.
    await shell("npx --yes npm@10.2.4 install --package-lock-only", cwd);
    const tools = Object.keys(devTools.devDependencies).filter((name) => !IN_THE_SDK.test(name));
    assert.deepEqual(
      tools.filter((name) => `node_modules/${name}` in lockIn(cwd)),
      [],
    );
    assert.deepEqual(sdksIn(cwd), [PINNED_SDK]);
  });

  it("is a working pack in node_modules after an install from a git URL", async () => {
    const repository = copyOfSources();
    await shell(COMMIT, repository);
    const cwd = scratchFolder();
    writeFiles(cwd, { "package.json": "{}" });
    await run("npm", ["install", "--save-dev", "--allow-git=all", `git+file://${repository}`], { cwd, env });
    await assertWorks(join(cwd, "node_modules/clusterguard"));
    assert.equal("node_modules/mocha" in lockIn(cwd), false);
  });
});
