import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createPolicies } from "../../policies";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { installedCopy } from "../../tools/engine/pack";
import { startCloud } from "../support/cloud-server";
import { runCommand } from "../support/command";
import { CONFIGS_AS_SAVED, UNREADABLE_CONFIGS } from "../support/refused-configs";
import { scaling } from "../support/resources";
import { assertRun, FINDINGS } from "../engine/known-faults";
import { declare, program, projectWith } from "../engine/programs";

const reason = "Resized by hand until the migration.";
const conflict = declare("gcp:container/nodePool:NodePool", "workers", {
  cluster: "shop",
  initialNodeCount: 1,
  nodeCount: 3,
});

// The steps build on each other, as a roll-out does.
describe("an organisation on a stand-in for Pulumi Cloud", function () {
  this.timeout(600_000);
  const home = scratchFolder();
  let cloud, project;

  function withConfig(command: string[], config) {
    const folder = scratchFolder();
    writeFiles(folder, { "config.json": JSON.stringify(config) });
    return project.pulumi(["policy", ...command, "--config", join(folder, "config.json")]);
  }
  async function enable(config) {
    const { exitCode, output } = await withConfig(["enable", "acme/clusterguard", "latest"], config);
    assert.equal(exitCode, 0, output);
  }
  const preview = () => project.preview({ pack: null });

  before(async () => {
    cloud = await startCloud();
    const env = {
      PULUMI_BACKEND_URL: cloud.url,
      PULUMI_ACCESS_TOKEN: "token-for-tests",
      PULUMI_HOME: home,
      PULUMI_STACK: undefined,
      npm_config_foreground_scripts: undefined,
      npm_config_prefer_offline: "true",
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
    };
    project = await projectWith(program(conflict), { env });
    await project.must(["stack", "init", "dev", "--secrets-provider", "passphrase"]);
  });
  after(() => cloud.close());

  it("publishes the pack with what the console shows", async () => {
    const clone = installedCopy();
    const manifest = () => statSync(join(clone, "package.json")).mtimeMs;
    const written = manifest();
    const { exitCode, output } = await project.pulumi(["policy", "publish", "acme"], {}, clone);
    assert.equal(exitCode, 0, output);
    assert.equal(manifest(), written);

    const { name, displayName, description, readme, tags, policies } = cloud.published;
    assert.deepEqual(
      [name, displayName, tags],
      ["clusterguard", "clusterguard", ["kubernetes", "node-pools", "cost", "portability"]],
    );
    assert.match(description, /^Stops node-pool/);
    assert.match(readme, /^# clusterguard/);
    assert.equal(policies.length, createPolicies().length);
    for (const policy of policies) {
      for (const key of ["displayName", "description", "severity", "tags", "remediationSteps"])
        assert.ok(policy[key]?.length > 0, `${policy.name} lacks ${key}`);
      assert.equal("exemptions" in policy.configSchema.properties, policy.name !== "serialized-code-capture");
    }
  });

  it("validates a config before it is rolled out", async () => {
    const validate = (exemption) =>
      withConfig(["validate-config", "acme/clusterguard", cloud.published.versionTag], {
        "node-pool-size-range": { exemptions: [exemption] },
      });
    assert.match((await validate({ resource: "a", reason, expires: "2027-01-31" })).output, /is valid/);
    assert.match((await validate({ resource: "a" })).output, /invalid: reason is required/);
    assert.match(
      (await validate({ resource: "a", reason, expires: "2027-02-30" })).output,
      /invalid: Does not match format 'date'/,
    );
    assert.match(
      (await validate({ resource: "a", reason, expiry: "2027-01-31" })).output,
      /invalid: Additional property expiry/,
    );
  });

  it("refuses each file that check-config says it cannot read", async () => {
    const file = join(scratchFolder(), "policy.json");
    const validate = [
      "policy",
      "validate-config",
      "acme/clusterguard",
      cloud.published.versionTag,
      "--config",
      file,
    ];
    const accepted = [];
    for (const [title, { content }] of Object.entries({
      ...CONFIGS_AS_SAVED,
      ...UNREADABLE_CONFIGS,
      sound: { content: "{}" },
    })) {
      writeFileSync(file, content);
      if ((await project.pulumi(validate)).exitCode === 0) accepted.push(title);
    }
    assert.deepEqual(accepted, ["sound"]);
  });

  it("blocks a preview that names no pack, once the pack is enabled", async () => {
    assertRun(await preview());
    await enable({ all: "mandatory", "serialized-code-capture": "remediate" });
    assertRun(await preview(), FINDINGS["gke-both-counts"]());

    assert.equal(cloud.downloads, 1);
    const installed = readdirSync(join(home, "policies/acme")).find((name) => !name.includes(".lock"));
    const has = (name) => existsSync(join(home, "policies/acme", installed, "node_modules", name));
    assert.deepEqual(["acorn", "mocha", "typescript"].map(has), [true, false, false]);
  });

  it("shows a finding of the required pack once in `clusterguard preview`, which no local config lets through", async () => {
    const exemptions = [{ resource: "workers", reason }];
    const run = await runCommand(project, ["preview"], {
      config: { "node-pool-settings-compatible": { exemptions } },
    });
    assert.deepEqual(
      run.findings.map(({ resource, message, exemption, pack }) => [resource, message, exemption, pack]),
      [
        [
          "workers",
          FINDINGS["gke-both-counts"]().message,
          null,
          `clusterguard@${cloud.published.versionTag}`,
        ],
      ],
    );
    assert.equal(run.exitCode, 1, run.output);
  });

  it("lets it through with an exemption", async () => {
    await enable({ "node-pool-settings-compatible": { exemptions: [{ resource: "work*", reason }] } });
    const run = await preview();
    assertRun(run);
    assert.match(run.output, /clusterguard@v/);
  });

  it("goes from an audit to drafted exemptions, and on to one that is no longer needed", async () => {
    const tooMany = declare("aws:eks/nodeGroup:NodeGroup", "apps", scaling(1, 9, 3));
    const mended = conflict.replace('"initialNodeCount":1,', "");

    // The stand-in takes no updates, so the stacks are deployed on a file backend and handed to it.
    const deployed = await projectWith(program(""));
    await deployed.must(["stack", "init", "prod", "--secrets-provider", "passphrase"]);
    async function deploy(stack: string, body: string) {
      deployed.edit({ files: program(body) });
      await deployed.must(["up", "--yes", "--skip-preview", "--stack", stack]);
      cloud.exports[stack] = JSON.parse(await deployed.must(["stack", "export", "--stack", stack]));
    }
    async function previewOf(stack: string, body: string) {
      project.edit({
        files: {
          ...program(body),
          [`Pulumi.${stack}.yaml`]: readFileSync(join(deployed.folder, `Pulumi.${stack}.yaml`), "utf8"),
        },
      });
      const { exitCode, findings } = await project.preview({ pack: null, flags: ["--stack", stack] });
      return [exitCode !== 0, findings.map(({ policy, resource }) => `${policy} ${resource}`)];
    }
    await deploy("dev", conflict);
    await deploy("prod", conflict + tooMany);

    const draft = join(scratchFolder(), "policy.json");
    const first = await runCommand(project, ["audit", "--draft-exemptions", draft, "--until", "2999-01-31"]);
    assert.match(
      first.stdout,
      /^2 of 2 stacks would be blocked\.\n.*compatible blocks 2 stacks: shop\/dev, shop\/prod\n.*range blocks 1 stack: shop\/prod\n/,
    );
    assert.match(
      await project.must([
        "policy",
        "validate-config",
        "acme/clusterguard",
        cloud.published.versionTag,
        "--config",
        draft,
      ]),
      /is valid/,
    );
    await project.must(["policy", "enable", "acme/clusterguard", "latest", "--config", draft]);

    assert.deepEqual(await previewOf("prod", conflict + tooMany), [false, []]);
    assert.deepEqual(await previewOf("dev", conflict + tooMany), [true, ["node-pool-size-range apps"]]);

    await deploy("dev", mended);
    const { exitCode, result } = await runCommand(project, ["audit", "--config", draft]);
    assert.deepEqual(
      [exitCode, result.exemptions.map(({ policy, stack, status }) => [policy, stack, status])],
      [
        0,
        [
          ["node-pool-size-range", "prod", "used"],
          ["node-pool-settings-compatible", "dev", "unused"],
          ["node-pool-settings-compatible", "prod", "used"],
        ],
      ],
    );
    project.edit({ files: program(conflict) });
  });

  it("runs no pack once it is disabled", async () => {
    await enable({});
    await project.must(["policy", "disable", "acme/clusterguard"]);
    const run = await preview();
    assertRun(run);
    assert.doesNotMatch(run.output, /clusterguard@v/);
  });
});
