import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../../../tools/engine/files";
import { Project } from "../../../tools/engine/project";
import { run } from "../../../tools/engine/shell";
import type { Toolchain } from "../../../tools/engine/toolchain";
import { startCloud } from "../../support/cloud-server";
import { runCommand } from "../../support/command";
import { dayFromNow } from "../../support/days";
import { follows } from "../../support/follows";
import { scaling } from "../../support/resources";
import { urnOf } from "../../support/steps";
import { GROUP, script } from "../preview/support";

const CONFIG = {
  "update-judged": { stacks: ["dev"] },
  "node-pool-protected": { stacks: ["d*"] },
  "exemptions-current": { teamDays: 3 },
};
const IGNORES = 'ignoreChanges: ["scalingConfig.desiredSize"]';
const ROLE = (path) =>
  `const role = new Any("aws:iam/role:Role", "role", { path: "${path}" }, { deleteBeforeReplace: true });`;
const pool = (name, maxSize, options = "", more = "") =>
  `new Any("${GROUP}", "${name}", { ...${JSON.stringify(scaling(2, 2, maxSize))}, ${more} }, { ${options} });`;
const LATE = `role.id.apply(() => { ${pool("late", 9, "protect: true")} });`;
const brief = ({ findings }) =>
  findings
    .map(
      ({ resource, messageId, exemption }) =>
        `${resource} ${messageId}${exemption ? ` ${exemption.kind}` : ""}`,
    )
    .sort();

/** A stack of an organisation that requires the pack. The steps build on each other. */
export function tryGuardedStack(toolchain: () => Toolchain | Promise<Toolchain>, isOld = false) {
  const receipt = join(scratchFolder(), "receipt");
  let cloud, project: Project;
  const write = (...statements) => project.edit({ files: script(ROLE("/"), LATE, ...statements) });
  const up = (...args) => runCommand(project, ["up", ...args]);
  const state = () => cloud.exports.dev?.deployment.resources ?? [];
  const workers = () => state().find(({ urn }) => urn === urnOf(GROUP, "workers"));
  const plainUp = (options = {}) => project.up({ pack: null, ...options });
  /** Beside the required pack, so that the findings have ids. */
  const upWithIds = async (env = {}) => {
    const outcome = await project.up({ withIds: true, policyConfig: CONFIG, env });
    return { ...outcome, findings: outcome.findings.filter(({ messageId }) => messageId) };
  };
  async function changesNothing<Outcome extends { exitCode: number; output: string }>(
    action: () => Promise<Outcome>,
  ) {
    const everything = () =>
      structuredClone([
        state()
          .filter(({ custom }) => custom)
          .map(({ urn, outputs, protect }) => [urn, outputs, protect])
          .sort(),
        project.deletions,
      ]);
    const before = everything();
    const outcome = await action();
    assert.notEqual(outcome.exitCode, 0, outcome.output);
    assert.deepEqual(everything(), before);
    return outcome;
  }

  before(async () => {
    const [home, pack, used] = [scratchFolder(), scratchFolder(), await toolchain()];
    writeFiles(pack, {
      "package/PulumiPolicy.yaml": "runtime: nodejs",
      // An old engine wants the install to leave a node_modules.
      "package/package.json":
        '{"name": "clusterguard", "version": "0.1.0", "dependencies": {"empty": "file:empty"}}',
      "package/empty/package.json": "{}",
      "package/index.js": `require(${JSON.stringify(used.pack)});`,
    });
    await run("tar", ["-czf", "pack.tgz", "package"], { cwd: pack });
    symlinkSync(join(CHECKOUT, "node_modules"), join(home, "node_modules"));
    cloud = await startCloud();
    Object.assign(cloud, {
      tarball: readFileSync(join(pack, "pack.tgz")),
      applied: [{ name: "clusterguard", version: 1, versionTag: "0.1.0", config: CONFIG }],
    });
    const env = {
      PULUMI_BACKEND_URL: cloud.url,
      PULUMI_ACCESS_TOKEN: "token-for-tests",
      PULUMI_HOME: home,
      PULUMI_STACK: undefined,
      PULUMI_SKIP_CHECKPOINTS: undefined,
    };
    project = await Project.create(used, { files: { "clusterguard.json": JSON.stringify(CONFIG) }, env });
    write(pool("workers", 40, IGNORES));
    // An old engine does not ask the cloud for it.
    if (isOld) await project.must(["org", "set-default", "acme"]);
    await project.must(["stack", "init", "dev", "--secrets-provider", "passphrase"]);
  });
  after(() => cloud.close());

  it("refuses a plain update after its preview has passed", async () => {
    const { output } = await changesNothing(() => project.pulumi(["up", "--yes"]));
    assert.match(output, /to create[^]*has not judged this update/);
  });

  let first;
  follows(
    "applyThroughCommand",
    "a new resource",
    "with no preview, a target and --continue-on-error too",
    async (compare) => {
      const flags = ["--continue-on-error", "--target", "**"];
      const refused = await changesNothing(() => project.up({ withIds: true, policyConfig: CONFIG, flags }));
      first = await up("--yes");
      assert.deepEqual(
        [first.exitCode, brief(first), first.result.stacks[0].config],
        [0, ["workers unprotected"], "clusterguard.json"],
        first.output,
      );
      assert.match(
        first.stdout,
        /\+ +aws:eks\/nodeGroup:NodeGroup +workers +create[^]*Resources:\n +\+ \d to create/,
      );
      assert.equal(
        state().filter(({ type }) => type === GROUP).length,
        2,
        "a pool inside an apply is made too",
      );
      compare(
        refused.findings.filter(({ messageId }) => messageId),
        first.findings,
      );
    },
  );

  follows(
    "applyThroughCommand",
    "a running resource",
    "a saved receipt serves once, and only its sizes",
    async (compare) => {
      write(pool("workers", 45, IGNORES));
      assert.equal((await up("--receipt", receipt)).exitCode, 0);
      copyFileSync(receipt, `${receipt}.copy`);
      write(pool("workers", 46, IGNORES));
      const edited = await changesNothing(() => upWithIds({ CLUSTERGUARD_RECEIPT: `${receipt}.copy` }));
      write(pool("workers", 45, IGNORES));
      const env = { CLUSTERGUARD_RECEIPT: receipt };
      const applied = await plainUp({ env });
      assert.deepEqual([applied.exitCode, workers().outputs.scalingConfig.maxSize], [0, 45], applied.output);
      assert.match((await changesNothing(() => plainUp({ env }))).output, /has served another update/);
      compare(edited.findings, applied.findings);
    },
  );

  it("gives no receipt for an update that is safe only with a refresh", async () => {
    project.setDrift({ workers: scaling(2, 30, 45) });
    write(pool("workers", 60, IGNORES));
    const judged = await changesNothing(() => up("--receipt", receipt, "--", "--refresh"));
    assert.deepEqual(
      [judged.exitCode, brief(judged), existsSync(receipt)],
      [1, ["workers shrinksFromStaleState", "workers unprotected"], false],
    );
  });

  it("blocks a replacement that protect, added in the same edit, would not stop", async () => {
    write(pool("workers", 60, `${IGNORES}, protect: true, deleteBeforeReplace: true`, "diskSize: 50"));
    const judged = await changesNothing(() => up("--yes"));
    assert.deepEqual([judged.exitCode, brief(judged)], [1, ["workers replaced"]]);
  });

  for (const subject of ["a new resource", "a running resource"] as const) {
    follows("addProtect", subject, "and the stale count is refreshed first", async (compare) => {
      if (subject === "a new resource") {
        write(
          pool("workers", 60, `${IGNORES}, protect: true`),
          pool("jobs", 9, "protect: true", "nodeRoleArn: role.id"),
        );
        const applied = await up("--yes");
        assert.deepEqual([applied.exitCode, applied.findings], [0, []], applied.output);
        assert.match(
          applied.stderr,
          /^clusterguard: Refreshing "workers", whose count in state is out of date\.$/m,
        );
      }
      const { protect, outputs } = state().find(({ urn }) =>
        urn.endsWith(subject === "a new resource" ? "jobs" : "workers"),
      );
      assert.deepEqual(
        [protect, outputs.scalingConfig.desiredSize],
        [true, subject === "a new resource" ? 2 : 30],
      );
      compare(first.findings, []);
    });
  }

  const [KEPT, JOBS] = [
    pool("workers", 60, `${IGNORES}, protect: true`),
    (more = "") =>
      pool("jobs", 9, "protect: true, deleteBeforeReplace: true", `nodeRoleArn: role.id, ${more}`),
  ];

  it("blocks a protected pool's rename, and its delete along with a role", async () => {
    project.setDrift({});
    project.edit({ files: script(ROLE("/other/"), LATE, KEPT.replace("workers", "renamed"), JOBS()) });
    const judged = await changesNothing(() => up("--yes"));
    const blocked = brief(judged).filter((each) => !each.startsWith("late"));
    // An old engine stops at the first.
    assert.deepEqual(
      [judged.exitCode, blocked],
      [1, ["jobs protected", ...(isOld ? [] : ["workers protected"])]],
      judged.output,
    );
  });

  it("applies an accepted loss of a protected pool, and leaves the new one protected", async () => {
    write(KEPT, JOBS("diskSize: 50"));
    if (isOld) {
      const { findings } = await changesNothing(() => up("--yes", "--accept", "jobs"));
      const { code } = findings[0].fixes.find(({ id }) => id === "unprotectInState");
      assert.equal((await project.shell(`${code} --yes`)).exitCode, 0);
    }
    const applied = await up("--yes", "--accept", "jobs");
    assert.deepEqual(
      [applied.exitCode, brief(applied)],
      [0, [...(isOld ? [] : ["jobs protected accepted"]), "jobs replaced accepted"]],
      applied.output,
    );
    const { protect, outputs } = state().find(({ urn }) => urn.endsWith("jobs"));
    assert.deepEqual([protect, outputs.diskSize], [true, 50]);
  });

  if (!isOld)
    it("blocks `refresh --run-program` with no reason, and no plain refresh", async () => {
      const refresh = (...flags) => project.pulumi(["refresh", "--yes", "--skip-preview", ...flags]);
      assert.doesNotMatch((await changesNothing(() => refresh("--run-program"))).output, /judged/);
      assert.equal((await refresh()).exitCode, 0);
    });

  it("gives, in a plain preview too, only commands that the pack lets through", async () => {
    project.setDrift({ workers: scaling(2, 40, 60) });
    write(KEPT.replace('"minSize":2', '"minSize":35'), JOBS("diskSize: 50"));
    const { output } = await project.pulumi(["preview"]);
    const flags = `--stack dev -- --refresh --target ${urnOf(GROUP, "workers")}`;
    assert.deepEqual(output.match(/(?<=Run `)[^`]+/g), [`clusterguard up ${flags}`], output);
    const applied = await up("--yes", ...flags.split(" "));
    assert.deepEqual(
      [applied.exitCode, applied.findings, workers().outputs.scalingConfig],
      [0, [], scaling(35, 40, 60).scalingConfig],
      applied.output,
    );
  });

  it("refuses `up --refresh` only once Pulumi has saved what it read", async () => {
    project.setDrift({ workers: scaling(35, 45, 60) });
    const { output } = await plainUp({ flags: ["--refresh"] });
    assert.match(output, /has not judged this update/);
    assert.equal(workers().outputs.scalingConfig.desiredSize, 45);
  });

  it("lets a stack exempt itself for a night", async () => {
    const exemption = {
      policy: "update-judged",
      resource: "shop-dev",
      reason: "The command is broken.",
      expires: dayFromNow(1),
    };
    await project.must(["config", "set", "clusterguard:exemptions", JSON.stringify([exemption])]);
    const { exitCode, output } = await plainUp();
    assert.equal(exitCode, 0, output);
  });
}
