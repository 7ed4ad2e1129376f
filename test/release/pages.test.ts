import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { load } from "js-yaml";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { fromCondaForge } from "../../tools/engine/cli";
import { packTarball } from "../../tools/engine/pack";
import { attempt } from "../../tools/engine/shell";
import { filesOf } from "../../tools/examples";
import { assertRun } from "../engine/known-faults";
import { program, projectWith } from "../engine/programs";
import { blocks, filesIn, read, section } from "../support/docs";
import { assertWorks, env, folderWithTarball, shell } from "../support/installs";

describe("the package, installed as the docs say", function () {
  this.timeout(900_000);

  const [workflow] = blocks(section("docs/ci.md", "GitHub Actions"), "yaml");

  it("has workflows that actionlint passes", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { "ci.yml": workflow, "first.yml": blocks(read("docs/first-steps.md"), "yaml")[0] });
    const { exitCode, output } = await attempt(
      join(await fromCondaForge("actionlint"), "actionlint"),
      ["ci.yml", "first.yml"],
      { cwd },
    );
    assert.equal(exitCode, 0, output);
  });

  it("runs the command from the tarball, as the jobs on the CI page do", async () => {
    const { jobs } = load(workflow) as { jobs };
    const [scripts, deployment] = [jobs.judge, jobs.deploy].map(({ steps }) =>
      steps.flatMap(({ run }) => (run?.includes("clusterguard") ? run : [])),
    );
    const job = await projectWith(filesOf("gke-both-counts"));
    const tools = scratchFolder();
    writeFiles(job.folder, { "tools/.keep": "" });
    const tarball = await packTarball();
    copyFileSync(tarball, join(job.folder, "tools", basename(tarball)));

    const runner = {
      npm_config_prefer_offline: "true",
      npm_config_local_prefix: undefined,
      RUNNER_TEMP: tools,
      STACK: "dev",
    };
    const outcomes = [];
    for (const step of scripts) outcomes.push(await job.shell(step, runner));
    assert.deepEqual(
      outcomes.map(({ exitCode }) => exitCode),
      [0, 1],
      outcomes.map(({ output }) => output).join(""),
    );
    assert.match(
      outcomes[1].stdout,
      /^::error file=index\.ts,line=\d+,title=node-pool-settings-compatible::"workers"/m,
    );
    assert.match(readFileSync(join(job.folder, "clusterguard.md"), "utf8"), /Blocked: 1 finding blocks/);
    assert.equal(
      JSON.parse(readFileSync(join(job.folder, "clusterguard.sarif"), "utf8")).runs[0].results.length,
      1,
    );

    job.edit({ files: filesOf("gke-both-counts", "repaired") });
    const deployed = await job.shell(deployment.join("\n"), runner);
    assert.deepEqual(
      [deployed.exitCode, job.creations.map(({ name }) => name)],
      [0, ["workers"]],
      deployed.output,
    );
  });

  it("runs the tests on the testing page, with types under both kinds of module resolution", async () => {
    const [install, mocha] = blocks(read("docs/testing.md"), "sh");
    const pool = (nodeCount) =>
      `import { CustomResource } from "@pulumi/pulumi";\nclass Pool extends CustomResource {}\nnew Pool("gcp:container/nodePool:NodePool", "workers", { initialNodeCount: 1, nodeCount: ${nodeCount} });`;
    const cwd = await folderWithTarball({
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
    const cwd = await folderWithTarball(filesIn("docs/own-pack.md"));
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
