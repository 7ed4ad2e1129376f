import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, type Files, scratchFolder, writeFiles } from "../../../tools/engine/files";
import { attempt } from "../../../tools/engine/shell";
import { runCommand, withoutProject } from "../../support/command";
import { dayFromNow } from "../../support/days";
import { isRunning, until } from "../../support/processes";
import { nodeGroup, scaling } from "../../support/resources";
import { exportOf } from "../../support/states";

const groups = (count: number, desiredSize: number) =>
  Array.from({ length: count }, (_, index) => nodeGroup(scaling(1, desiredSize, 3), { name: `g${index}` }));
const STATES = {
  "sound.json": exportOf("shop/dev", ...groups(1, 2)),
  "faulty.json": exportOf("shop/prod", ...groups(20, 9)),
};
const DRAFT = `--config policy.json --draft-exemptions policy.json --until ${dayFromNow(9)}`;

function folderWith(files: Files = {}) {
  const cwd = scratchFolder();
  writeFiles(cwd, { ...STATES, ...files });
  const env = { PATH: `${cwd}:${process.env.PATH}` };
  return {
    cwd,
    env,
    read: (file: string) => readFileSync(join(cwd, file), "latin1"),
    shell: (script: string) =>
      attempt("bash", ["-c", `audit() { node "${CHECKOUT}/dist/cli/main.js" audit "$@"; }; ${script}`], {
        cwd,
        env,
      }),
  };
}

const rule = (body: string, level = "mandatory") => ({
  "rules.js": `exports.rules = [{ name: "own", description: "Own.", level: "${level}", messages: {}, async resource() { ${body} } }];`,
});

describe("clusterguard audit passes only what it has checked", () => {
  const UNFINISHED = {
    "waits for nothing": "await new Promise(() => {});",
    "waits for ever": "await new Promise(() => setInterval(() => {}, 50));",
    "never returns control": "await null; for (;;);",
    "ends the process": "process.exit(0);",
  };
  it("names a rule that does not finish, and leaves no earlier report", async () => {
    const runs = Object.entries(UNFINISHED).map(async ([title, body]) => {
      const { shell, read } = folderWith({ ...rule(body), "out.md": "Passed" });
      const { exitCode, stderr } = await shell(
        "audit sound.json --rules rules.js --rule-timeout 2 --report markdown:out.md",
      );
      assert.equal(exitCode, 2, title);
      assert.match(stderr, /^error: The rule "own" did not finish\./m, title);
      assert.match(read("out.md"), /Incomplete.*"own" did not finish/s, title);
    });
    await Promise.all(runs);
  });

  it("fails over a rule that throws, unless it could only have advised, and waits for no timer of a rule's", async () => {
    const codeAt = async (level) =>
      (
        await folderWith(rule("setInterval(() => {}, 50); throw new Error();", level)).shell(
          "audit sound.json --rules rules.js",
        )
      ).exitCode;
    assert.deepEqual(await Promise.all(["mandatory", "advisory"].map(codeAt)), [2, 0]);
  });

  it("names a filter that chooses nothing", async () => {
    const { exitCode, stderr } = await folderWith().shell("audit sound.json --project shop --project mial");
    assert.deepEqual(
      [exitCode, stderr],
      [2, 'error: No stack that the filters choose matches --project "mial".\n'],
    );
  });

  it("keeps and marks a finding that one of Pulumi's exceptions covers", async () => {
    const { cwd } = folderWith({ "one.json": exportOf("shop/dev", ...groups(1, 9)) });
    const match = [
      {
        policies: ["node-pool-size-range"],
        targets: ["urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::g0"],
      },
    ];
    const config = { version: 2, exceptions: { old: { reason: "Old.", match } } };
    const { exitCode, findings } = await runCommand(withoutProject, ["audit", "one.json"], { cwd, config });
    assert.deepEqual([exitCode, findings.map(({ exemption }) => exemption.kind)], [0, ["exception"]]);
  });

  it("gives its report when standard error is full", async () => {
    const { exitCode, stdout } = await folderWith({ "policy.json": '{"al": "advisory"}' }).shell(
      "audit sound.json --config policy.json 2>/dev/full",
    );
    assert.deepEqual([exitCode, stdout.includes("Passed: no findings.")], [0, true]);
  });

  it("ends an export that a wrapper script has started, on SIGTERM", async () => {
    const wrapper = `#!/bin/sh\nif [ "$2" = ls ]; then echo '[{"name": "shop/dev"}]'; else sh -c 'echo $$ > pid; exec sleep 600'; fi\nexit $?`;
    const { cwd, env, read } = folderWith({ pulumi: wrapper });
    chmodSync(join(cwd, "pulumi"), 0o755);
    let command;
    const running = withoutProject.clusterguard(["audit"], {
      cwd,
      env,
      onStart: (child) => (command = child),
    });
    await until(() => existsSync(join(cwd, "pid")) && read("pid") !== "");
    command.kill("SIGTERM");
    const { exitCode, stderr } = await running;
    assert.deepEqual(
      [exitCode, stderr],
      [2, "clusterguard: Pulumi is listing the stacks.\nerror: The audit was interrupted.\n"],
    );
    await until(() => !isRunning(Number(read("pid"))));
  });
});

describe("clusterguard audit damages no file", () => {
  // A limit on the size of files cuts a write short, as a full disk does.
  it("fails if standard output, a report or a draft is cut short, and keeps the old files", async () => {
    const { shell, read, cwd } = folderWith({ "policy.json": "{}", "old.json": "old" });
    const run = (flags: string) => shell(`ulimit -f 2; audit faulty.json ${flags}`);
    const runs = await Promise.all(["--format json > out", "--report json:old.json", DRAFT].map(run));
    assert.deepEqual(
      runs.map(({ exitCode, stderr }) => [exitCode, /EFBIG/.test(stderr)]),
      Array(3).fill([2, true]),
    );
    assert.deepEqual([read("policy.json"), read("old.json"), readdirSync(cwd).length], ["{}", "old", 5]);
  });

  it("refuses a report in place of a state or the config, under any name", async () => {
    const { shell, read, cwd } = folderWith({ "policy.json": "{}" });
    symlinkSync("policy.json", join(cwd, "link"));
    const run = (file: string) => shell(`audit . --config policy.json --report json:${file}`);
    for (const { exitCode, stderr } of await Promise.all(["sound.json", "link"].map(run)))
      assert.deepEqual([exitCode, /^error: --report would overwrite/.test(stderr)], [2, true]);
    assert.deepEqual([read("sound.json"), read("policy.json")], [STATES["sound.json"], "{}"]);
  });

  it("refuses to draft into Windows-1252", async () => {
    const { shell, read, cwd } = folderWith();
    const text = '{"unchecked": {"exemptions": [{"resource": "a", "reason": "Zoë"}]}}';
    writeFileSync(join(cwd, "policy.json"), text, "latin1");
    const { exitCode, stderr } = await shell(`audit faulty.json ${DRAFT}`);
    assert.deepEqual([exitCode, /Windows-1252/.test(stderr), read("policy.json")], [2, true, text]);
  });

  it("keeps a config's comments in a draft, which then passes", async () => {
    const { shell, read } = folderWith({
      "policy.json": '\uFEFF{\n  // ours\n  "unchecked": "mandatory",\n}',
    });
    const { exitCode } = await shell(
      `audit faulty.json ${DRAFT}; audit faulty.json --config <(cat policy.json)`,
    );
    assert.deepEqual(
      [exitCode, read("policy.json").startsWith('{\n  // ours\n  "unchecked": "mandatory",\n  "node')],
      [0, true],
    );
  });

  it("posts no absolute path", async () => {
    const [{ cwd: elsewhere }, { shell }] = [folderWith({ "cut.json": "{" }), folderWith()];
    const { stdout } = await shell(
      `audit ${elsewhere} --format github --report markdown:/dev/stdout --report sarif:/dev/stdout | cat`,
    );
    assert.deepEqual(
      [stdout.includes("file=faulty.json,"), stdout.includes("$schema"), stdout.includes(elsewhere)],
      [true, true, false],
    );
  });
});
