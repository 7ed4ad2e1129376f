import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { load } from "js-yaml";
import { minVersion } from "semver";
import { peerDependencies } from "../../package.json";
import devTools from "../../tools/dev/package.json";
import { scratchFolder, writeFiles, writeLauncher } from "../../tools/engine/files";
import { copyOfSources, installedCopy, packTarball } from "../../tools/engine/pack";
import { PINNED_SDK } from "../../tools/engine/packages";
import { attempt, run } from "../../tools/engine/shell";
import { filesOf } from "../../tools/examples";
import { blocks, filesIn, read, section } from "../support/docs";
import { assertRun, FINDINGS } from "./known-faults";
import { group, script } from "./preview/support";
import { program, projectWith } from "./programs";

/** As in a user's shell: no setting of ours, and a package that needs a later Node is an error. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_config_(local_prefix|foreground_scripts)|TS_NODE_)/.test(name),
    ),
  ),
  npm_config_engine_strict: "true",
  npm_config_prefer_offline: "true",
};
const shell = (script, cwd) => run("sh", ["-ec", script], { cwd, env });

const COMMIT =
  "git init -q && git add . && git -c user.name=test -c user.email=test@example.test commit -qm pack";
const OLDEST_SDK = minVersion(peerDependencies["@pulumi/pulumi"]).version;
/** The development tools that @pulumi/pulumi depends on too. */
const IN_THE_SDK = /^@grpc\/|^@types\/(node|semver)$/;

const lockIn = (folder) => JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8")).packages;
/** The version of each copy of @pulumi/pulumi in a project. */
const sdksIn = (folder) =>
  Object.entries<{ version }>(lockIn(folder))
    .filter(([path]) => path.endsWith("node_modules/@pulumi/pulumi"))
    .map(([, { version }]) => version);

describe("the package", function () {
  this.timeout(900_000);
  let tarball, project;
  before(async () => {
    tarball = await packTarball();
    project = await projectWith(filesOf("provider-path"));
  });

  function folderWithTarball(files = {}) {
    const folder = scratchFolder();
    copyFileSync(tarball, join(folder, basename(tarball)));
    writeFiles(folder, files);
    return folder;
  }
  const assertWorks = async (pack) =>
    assertRun(await project.preview({ pack }), FINDINGS["provider-path"](project.folder));

  it("holds compiled code and docs, and no tests or fixtures", async () => {
    const files = (await run("tar", ["-tzf", tarball])).trim().split("\n");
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
    const folder = folderWithTarball();
    await shell(blocks(section("docs/ci.md", "Installing"), "sh")[0], folder);
    await assertWorks(join(folder, "clusterguard"));
    assert.deepEqual(sdksIn(join(folder, "clusterguard")), [PINNED_SDK]);
  });

  it("gives a runner no development tool, even if its Pulumi asks for them, and an SDK for Node 20 under any npm", async () => {
    const cwd = scratchFolder();
    await run("tar", ["-xzf", tarball, "--strip-components=1"], { cwd });
    // Before 10.8, npm takes a package's latest release whichever Node that needs.
    await shell("npx --yes npm@10.2.4 install --package-lock-only", cwd);
    const tools = Object.keys(devTools.devDependencies).filter((name) => !IN_THE_SDK.test(name));
    assert.deepEqual(
      tools.filter((name) => `node_modules/${name}` in lockIn(cwd)),
      [],
    );
    assert.deepEqual(sdksIn(cwd), [PINNED_SDK]);
  });

  it("leaves a project's own SDK as it is, and works with the oldest that it supports", async () => {
    const cwd = folderWithTarball({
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
    const cwd = installedCopy();
    await shell(COMMIT, cwd);
    const { exitCode, output } = await attempt("npm", ["pack", "--pack-destination", "no/such/folder"], {
      cwd,
      env,
    });
    assert.match(`${exitCode} ${output}`, /^[^0].*ENOENT/s);
    assert.equal(await shell("git status --porcelain --untracked-files=no", cwd), "");
  });

  it("runs the command from the tarball, as the job on the CI page does", async () => {
    const { jobs } = load(blocks(section("docs/ci.md", "GitHub Actions"), "yaml")[0]) as { jobs };
    const scripts = jobs.preview.steps.flatMap(({ run }) => (run?.includes("clusterguard") ? run : []));
    const job = await projectWith(filesOf("gke-both-counts"));
    const tools = scratchFolder();
    writeLauncher(tools, "gh", "echo gh");
    writeFiles(job.folder, { "tools/.keep": "" });
    copyFileSync(tarball, join(job.folder, "tools", basename(tarball)));

    const runner = {
      npm_config_prefer_offline: "true",
      npm_config_local_prefix: undefined,
      RUNNER_TEMP: tools,
      GITHUB_STEP_SUMMARY: join(tools, "summary"),
      STACK: "dev",
    };
    const outcomes = [];
    for (const step of scripts) outcomes.push(await job.shell(`PATH=${tools}:$PATH\n${step}`, runner));
    assert.deepEqual(
      outcomes.map(({ exitCode }) => exitCode),
      [0, 1, 0],
      outcomes.map(({ output }) => output).join(""),
    );
    assert.match(
      outcomes[1].stdout,
      /^::error file=index\.ts,line=\d+,title=node-pool-settings-compatible::"workers"/,
    );
    assert.match(readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8"), /Blocked: 1 finding blocks/);
    assert.equal(
      JSON.parse(readFileSync(join(job.folder, "clusterguard.sarif"), "utf8")).runs[0].results.length,
      1,
    );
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

  it("runs the tests on the testing page, with types under both kinds of module resolution", async () => {
    const [install, mocha] = blocks(read("docs/testing.md"), "sh");
    const pool = (nodeCount) =>
      `import { CustomResource } from "@pulumi/pulumi";\nclass Pool extends CustomResource {}\nnew Pool("gcp:container/nodePool:NodePool", "workers", { initialNodeCount: 1, nodeCount: ${nodeCount} });`;
    const cwd = folderWithTarball({
      ...filesIn("docs/testing.md"),
      "package.json": JSON.stringify({ dependencies: { "@pulumi/pulumi": "3.247.0" } }),
      "tsconfig.json": JSON.stringify({
        compilerOptions: {
          strict: true,
          target: "es2020",
          module: "commonjs",
          moduleResolution: "node",
          skipLibCheck: true,
        },
      }),
      "index.ts": pool(0),
      "pack.ts":
        'import { createPolicies, Policy } from "clusterguard/policies";\nexport const policies: Policy[] = createPolicies();',
    });
    await shell(install, cwd);
    assert.match(await shell(mocha, cwd), /3 passing/);
    await shell("npx tsc --noEmit && npx tsc --noEmit --module node16 --moduleResolution node16", cwd);

    writeFiles(cwd, { "index.ts": pool(3) });
    assert.match(
      (await attempt("sh", ["-c", mocha], { cwd, env })).output,
      /1 failing.*node-pool-settings-compatible/s,
    );
  });

  it("takes a rule of one's own that is tested, blocks and is exempted, and starts nothing on import", async () => {
    const cwd = folderWithTarball(filesIn("docs/own-pack.md"));
    const [install, test] = blocks(read("docs/own-pack.md"), "sh");
    await shell(install, cwd);
    assert.equal(await shell(`node -e 'require("clusterguard/policies")'`, cwd), "");
    assert.match(await shell(test, cwd), /pass 1/);
    await assertWorks(cwd);

    const large = await projectWith(
      program(blocks(section("docs/policies/node-pool-within-limits.md", "Incorrect"), "ts")[0]),
    );
    const message = "autoscaling.totalMaxNodeCount is 80.";
    assertRun(await large.preview({ pack: cwd }), {
      policy: "pool-ceiling",
      level: "mandatory",
      resource: "batch",
      message,
    });
    const config = JSON.parse(blocks(section("docs/own-pack.md", "Exempting a resource"), "json")[0]);
    assertRun(await large.preview({ pack: cwd, policyConfig: config }));
    writeFiles(cwd, { "policy.json": JSON.stringify(config) });
    assert.match(
      await shell("npx clusterguard check-config policy.json --rules policies.js", cwd),
      /^Found no mistakes/,
    );
  });
});
