import assert from "node:assert/strict";
import { join } from "node:path";
import { minVersion } from "semver";
import { peerDependencies } from "../../package.json";
import devTools from "../../tools/dev/package.json";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { builtCopy, copyOfSources, packTarball } from "../../tools/engine/pack";
import { PINNED_SDK } from "../../tools/engine/packages";
import { attempt, run } from "../../tools/engine/shell";
import { group, script } from "../engine/preview/support";
import { blocks, section } from "../support/docs";
import { assertWorks, COMMIT, env, folderWithTarball, lockIn, sdksIn, shell } from "../support/installs";

const OLDEST_SDK = minVersion(peerDependencies["@pulumi/pulumi"]).version;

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
