import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "../../../tools/engine/files";
import { currentToolchain } from "../../../tools/engine/toolchain";
import { withoutProject } from "../../support/command";
import { isRunning, until } from "../../support/processes";
import { projectWith } from "../programs";
import { assertPreview, group, preview, saved, script } from "./support";

const oursIn = (folder) => readdirSync(folder).filter((name) => name.startsWith("clusterguard"));

/** A PATH on which `pulumi` is this script, which finds the real one on the rest of it. */
async function withPulumiAs(script: string) {
  const file = saved("pulumi", `#!/bin/sh\nPATH=\${PATH#*:}\n${script}\n`);
  chmodSync(file, 0o755);
  return { PATH: `${dirname(file)}:${(await currentToolchain()).path}` };
}

describe("clusterguard preview, when it cannot do its job", () => {
  let project;
  before(async () => (project = await projectWith(script())));

  /** Pulumi's words must be on standard error and in the report, and nothing may be left behind. */
  async function assertFails(runner, args, env, words: RegExp, ...findings) {
    const TMPDIR = scratchFolder();
    const run = await preview(runner, args, { env: { ...env, TMPDIR } });
    assertPreview(run, 2, ...findings);
    assert.match(run.stderr, words);
    assert.match(run.result.stacks[0].error, words);
    assert.match(run.stdout, /^Incomplete: 1 stack could not be judged/m);
    assert.deepEqual(oursIn(TMPDIR), []);
    return run;
  }

  it("says that there is no pulumi", () =>
    assertFails(withoutProject, [], { PATH: scratchFolder() }, /there is no `pulumi` on PATH/));

  it("gives Pulumi's error for no stack", () =>
    assertFails(project, [], { PULUMI_STACK: undefined, PULUMI_HOME: scratchFolder() }, /no stack selected/));

  it("gives Pulumi's error for no project", () =>
    assertFails(project, ["--", "-C", scratchFolder()], {}, /no Pulumi.yaml project file found/));

  it("gives Pulumi's error for a flag that it does not know", () =>
    assertFails(project, ["--", "--stak", "dev"], {}, /unknown flag: --stak/));

  it("does not take Pulumi's help for a clean preview", () =>
    assertFails(project, ["--", "--help"], {}, /Pulumi printed no preview/));

  it("does not pass steps that the pack never saw", async () => {
    const steps = [{ op: "create", urn: "urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev" }];
    const env = await withPulumiAs(`echo '${JSON.stringify({ steps }, undefined, 2)}'`);
    await assertFails(project, [], env, /Pulumi did not run the policy pack/);
  });

  for (const [hook, body] of [
    ["change", "return new Promise(() => {});"],
    ["resource", "for (;;);"],
  ]) {
    it(`names a rule whose ${hook} hook does not finish`, async () => {
      // It requires nothing, so that on a busy machine it still loads in time.
      const rules = saved(
        "rules.js",
        `exports.rules = [{ name: "own", description: "Own.", level: "advisory", messages: {}, ${hook}() { ${body} } }];`,
      );
      const run = await preview(project, ["--rules", rules, "--rule-timeout", "2"]);
      assertPreview(run, 2);
      for (const words of [run.stderr, run.result.stacks[0].error])
        assert.match(words, /The rule "own" did not finish/);
    });
  }

  it("gives the error of a program that fails after a blocking finding, and keeps the finding", async () => {
    const fails = '.urn.apply(() => { throw new Error("No such region."); });';
    project.edit({ files: script(group("api", 1, 6, 5).replace(/;$/, fails)) });
    const blocking = "api node-pool-size-range aboveMaximum mandatory index.js:3";
    const run = await assertFails(project, [], {}, /No such region\./, blocking);
    assert.ok(run.stderr.includes(project.folder));
    assert.ok(!JSON.stringify(run.result).includes(project.folder));
  });

  it("refuses bad options and files before it starts Pulumi", async () => {
    const refusals: [string[], RegExp][] = [
      [
        ["--target", "web"],
        /unknown option '--target'\n.* goes after --, as in: clusterguard preview -- --target\n/,
      ],
      [["--format", "xml"], /Allowed choices are text, json, markdown, sarif, github/],
      [["--report", "out.json"], /Write NAME:FILE/],
      [["--config", "missing.json"], /missing\.json.*no such file/],
      [["--config", saved("c.json", '{"unchecked": "loud"}')], /"unchecked" has the level "loud"/],
      [["--rules", saved("rules.js", "exports.rule = {};")], /does not export `rules`/],
      [["--rules", saved("rules.js", "exports.rules = [{ name: 'a' }];")], /"a" needs a description/],
      [["--", "--event-log", "events.jsonl"], /--event-log cannot be passed on/],
    ];
    for (const [args, words] of refusals) {
      const { exitCode, stdout, stderr } = await withoutProject.clusterguard(["preview", ...args]);
      assert.deepEqual([exitCode, stdout], [2, ""]);
      assert.match(stderr, words);
    }
  });

  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    it(`ends a wrapper script, Pulumi and the program on ${signal}, and removes its private folder`, async () => {
      const [TMPDIR, pidFile] = [scratchFolder(), join(scratchFolder(), "pid")];
      const hangs = `.urn.apply(() => {
        require("fs").writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));
        return new Promise(() => setInterval(() => {}, 1000));
      });`;
      project.edit({ files: script(group("api", 1, 2, 5).replace(/;$/, hangs)) });
      let command;
      const env = { TMPDIR, ...(await withPulumiAs('pulumi "$@"; exit $?')) };
      const running = preview(project, [], { env, onStart: (child) => (command = child) });
      await until(() => existsSync(pidFile) && statSync(pidFile).size > 0);
      const modes = oursIn(TMPDIR).map((name) => statSync(join(TMPDIR, name)).mode & 0o777);
      command.kill(signal);

      const run = await running;
      assertPreview(run, 2);
      assert.equal(run.result.stacks[0].error, "The preview was interrupted.");
      assert.deepEqual([modes, oursIn(TMPDIR)], [[0o700], []]);
      await until(() => !isRunning(Number(readFileSync(pidFile, "utf8"))));
    });
  }
});
