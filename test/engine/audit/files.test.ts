import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CHECKOUT, type Files, scratchFolder, writeFiles } from "../../../tools/engine/files";
import { runCommand, withoutProject } from "../../support/command";
import { dayFromNow } from "../../support/days";
import { capturing, dynamic, gkePool, nodeGroup, scaling } from "../../support/resources";
import { checkpointOf, encrypted, exportOf } from "../../support/states";

const RANGE = "node-pool-size-range";
const COMPATIBLE = "node-pool-settings-compatible";
const reason = "Resized by hand.";
const tooMany = (name: string) => nodeGroup(scaling(1, 9, 3), { name });
const SOUND = nodeGroup(scaling(1, 2, 3), { name: "sound" });
const CONFLICT = gkePool({ initialNodeCount: 1, nodeCount: 3 }, { name: "workers" });

function folderWith(files: Files) {
  const folder = scratchFolder();
  writeFiles(folder, files);
  return folder;
}

const audit = (cwd: string, args: string[], config?: object) =>
  runCommand(withoutProject, ["audit", ...args], { cwd, config });
const command = (cwd: string, ...args: string[]) => withoutProject.clusterguard(args, { cwd });
const sourcesOf = ({ result }) => result.stacks.map(({ source }) => source);

// No test here has Pulumi on its PATH.
describe("clusterguard audit, with files", () => {
  const FLEET = {
    "states/dev.json": exportOf("shop/dev", SOUND, dynamic({ __provider: encrypted }, { name: "seed" })),
    "states/mail.json": exportOf("mail/prod", tooMany("apps")),
    "states/prod.json": exportOf(
      "shop/prod",
      { ...tooMany("apps"), saved: { sourcePosition: "project:///pools.ts#7,3" } },
      CONFLICT,
    ),
  };

  it("begins with how many stacks would be blocked, by what, and which", async () => {
    const { exitCode, stdout, result } = await audit(folderWith(FLEET), ["states"]);
    assert.deepEqual(stdout.split("\n").slice(0, 6), [
      "2 of 3 stacks would be blocked.",
      `    ${RANGE} blocks 2 stacks: mail/prod, shop/prod`,
      `    ${COMPATIBLE} blocks 1 stack: shop/prod`,
      "",
      "1 stack could be checked only in part.",
      "    shop/dev",
    ]);
    assert.deepEqual(
      result.stacks.map(({ name, source, error, checked, findings }) => [
        [name, source, error],
        Object.values(checked),
        findings.map(({ messageId, position }) => [messageId, position]),
      ]),
      [
        [["shop/dev", "states/dev.json", null], [3, 1, 0], [["codeEncrypted", null]]],
        [["mail/prod", "states/mail.json", null], [2, 1, 0], [["aboveMaximum", null]]],
        [
          ["shop/prod", "states/prod.json", null],
          [3, 2, 0],
          [
            ["aboveMaximum", { file: "pools.ts", line: 7 }],
            ["bothCounts", null],
          ],
        ],
      ],
    );
    assert.equal(exitCode, 1);
  });

  it("gives the other reports", async () => {
    const folder = folderWith(FLEET);
    const reports = ["--report", "markdown:out.md", "--report", "sarif:out.sarif", "--format", "github"];
    const { stdout } = await audit(folder, ["states", ...reports]);
    const { results } = JSON.parse(readFileSync(join(folder, "out.sarif"), "utf8")).runs[0];
    assert.deepEqual(
      results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri),
      ["states/mail.json", "pools.ts", "states/prod.json", "states/dev.json"],
    );
    assert.match(
      readFileSync(join(folder, "out.md"), "utf8"),
      /^2 of 3 stacks would be blocked\.\n\n- node-pool-size-range blocks 2/m,
    );
    assert.match(stdout, /^::error file=states\/mail.json,line=1,/);
  });

  it("judges no resource that was only read or waits to be deleted, with a rule of your own either", async () => {
    const folder = folderWith({
      "dev.json": exportOf("shop/dev", { ...tooMany("read"), saved: { external: true } }, SOUND, {
        ...tooMany("sound"),
        saved: { delete: true },
      }),
      "rules.js": `exports.rules = [{ name: "any-group", description: "No groups.", level: "advisory", messages: { seen: () => "Seen." },
        covers: (type) => type.startsWith("aws:"), resource: (_resource, context) => context.report("seen") }];`,
    });
    const { exitCode, findings, result } = await audit(folder, ["dev.json", "--rules", "rules.js"]);
    assert.deepEqual(
      findings.map(({ policy, resource }) => [policy, resource]),
      [["any-group", "sound"]],
    );
    assert.deepEqual(
      [exitCode, result.stacks[0].checked],
      [0, { resources: 2, nodePools: 1, serializedCode: 0 }],
    );
  });

  it("counts each stack of a backend once, and lists what it skips", async () => {
    const old = checkpointOf("shop/dev", tooMany("old"));
    const folder = folderWith({
      ".pulumi/meta.yaml": "version: 1",
      ".pulumi/credentials.json": "{}",
      ".pulumi/stacks/shop/dev.json": old,
      ".pulumi/stacks/shop/dev.json.bak": old,
      ".pulumi/stacks/shop/dev.json.attrs": "{}",
      ".pulumi/stacks/legacy.json": checkpointOf("mail/legacy", SOUND),
      ".pulumi/stacks/venv/package.json": checkpointOf("venv/package", SOUND),
      "exports/stacks/a.json": exportOf("shop/a", SOUND),
      "exports/backups/b.json": exportOf("shop/b", SOUND),
      "exports/backups/b.1767225600000000000.json": old,
      "exports/package.json": exportOf("shop/package", SOUND),
      ".pulumi/history/shop/dev/dev-1.checkpoint.json": old,
      ".pulumi/backups/shop/dev/dev.1.json": old,
      ".pulumi/locks/organization/shop/dev/1.json": "{}",
      "node_modules/a/index.json": "{}",
      "package.json": "{}",
      "policy.json": "{}",
    });
    writeFileSync(join(folder, ".pulumi/stacks/shop/dev.json.gz"), gzipSync(checkpointOf("shop/dev", SOUND)));
    utimesSync(join(folder, ".pulumi/stacks/shop/dev.json"), 1, 1);
    symlinkSync(folder, join(folder, "loop"));
    const run = await audit(folder, [".", ".pulumi/stacks/legacy.json", "--config", "policy.json"]);
    assert.deepEqual(
      [run.exitCode, sourcesOf(run)],
      [
        0,
        [
          ".pulumi/stacks/legacy.json",
          ".pulumi/stacks/shop/dev.json.gz",
          ".pulumi/stacks/venv/package.json",
          "exports/backups/b.json",
          "exports/package.json",
          "exports/stacks/a.json",
        ],
      ],
    );
    assert.deepEqual(run.stdout.split("\n").slice(2, 9), [
      "12 files or folders were skipped.",
      "    a backend's history, backups or locks: .pulumi/backups, .pulumi/history, .pulumi/locks, exports/backups/b.1767225600000000000.json",
      "    no state: .pulumi/credentials.json, package.json",
      "    not named .json: .pulumi/meta.yaml, .pulumi/stacks/shop/dev.json.attrs, .pulumi/stacks/shop/dev.json.bak",
      "    a state that Pulumi has since saved with other compression: .pulumi/stacks/shop/dev.json",
      "    installed packages: node_modules",
      "    the command's own file: policy.json",
    ]);
  });

  it("judges the others beside a file that it cannot, and exits 2", async () => {
    const good = exportOf("shop/dev", tooMany("apps"));
    const folder = folderWith({
      "cut.json": good.slice(0, 200),
      "good.json": good,
      "huge.json": "",
      "other.json": "{}",
    });
    truncateSync(join(folder, "huge.json"), 2 ** 32);
    const { exitCode, result, stderr } = await audit(folder, [".", "missing.json"]);
    assert.deepEqual(
      result.stacks.map(({ name, error, findings }) => [name, error, findings.length]),
      [
        ["cut.json", "Its JSON is cut short or damaged.", 0],
        ["shop/dev", null, 1],
        ["huge.json", "It is larger than 256 MiB, the most that an audit reads.", 0],
        ["other.json", "It is JSON, but neither a stack's export nor a checkpoint.", 0],
        ["missing.json", "There is no such file or folder.", 0],
      ],
    );
    assert.match(stderr, /^error: cut.json: Its JSON/);
    assert.equal(exitCode, 2);
  });

  it("chooses by project and stack", async () => {
    const folder = folderWith(FLEET);
    assert.deepEqual(sourcesOf(await audit(folder, ["states", "--project", "sh*", "--stack", "prod"])), [
      "states/prod.json",
    ]);
    assert.deepEqual(sourcesOf(await audit(folder, ["states", "--stack", "shop/dev", "--stack", "mail/*"])), [
      "states/dev.json",
      "states/mail.json",
    ]);
  });

  const DRAFT = ["states", "--draft-exemptions", "draft.json"];
  const REFUSED = {
    "a folder with no state": [["empty"], /Those paths hold no state, so nothing was audited/],
    "filters that choose nothing": [["states", "--stack", "qa"], /no state that the filters choose/],
    "a tag for files": [["states", "--tag", "team"], /cannot choose among files/],
    "a backend without Pulumi": [[], /there is no `pulumi` on PATH/],
    "a draft with no end": [DRAFT, /go together/],
    "an ambiguous end": [[...DRAFT, "--until", "01/02/2999"], /YYYY-MM-DD/],
    "an end that has passed": [[...DRAFT, "--until", "2024-01-31"], /That day has passed/],
  } as const;
  for (const [title, [args, message]] of Object.entries(REFUSED)) {
    it(`exits 2 for ${title}`, async () => {
      const cwd = folderWith({ ...FLEET, "empty/notes.txt": "" });
      const { exitCode, stdout, stderr } = await withoutProject.clusterguard(["audit", ...args], {
        cwd,
        env: { PATH: cwd },
      });
      assert.match(stderr, message);
      assert.deepEqual([exitCode, stdout, existsSync(join(cwd, "draft.json"))], [2, "", false]);
    });
  }

  describe("and exemptions", () => {
    const statusesOf = ({ result }) =>
      result.exemptions.map(({ reason, status, stacks }) => [reason, status, stacks]);
    const CONFIG = {
      [RANGE]: {
        exemptions: [
          { resource: "apps", reason: "in both" },
          { project: "shop", stack: "dev", resource: "apps", reason: "mended" },
          { project: "mail", resource: "apps", reason: "ends soon", expires: dayFromNow(7) },
          { resource: "apps", reason: "ended", expires: "2024-01-31" },
          { resource: "gone", reason: "deleted" },
        ],
      },
      "node-pool-config-applied": { exemptions: [{ resource: "*", reason: "needs a preview" }] },
      "serialized-code-portable": { exemptions: [{ resource: "seed", reason: "encrypted" }] },
    };

    it("lists each with its status", async () => {
      const run = await audit(folderWith(FLEET), ["states"], CONFIG);
      assert.deepEqual(statusesOf(run), [
        ["in both", "used", 2],
        ["mended", "unused", 0],
        ["ends soon", "expiring", 1],
        ["ended", "expired", 0],
        ["deleted", "unused", 0],
        ["needs a preview", "used", null],
        ["encrypted", "used", 1],
      ]);
      assert.match(
        run.stdout,
        /^The config has 7 exemptions\.\n {4}expired: node-pool-size-range for apps, last day 2024-01-31\n/m,
      );
      assert.match(run.stdout, /^ {4}unused: node-pool-size-range for apps in shop\/dev$/m);
      assert.match(
        run.stdout,
        /^ {4}kept: node-pool-config-applied for \*\. This audit cannot tell whether it is needed$/m,
      );
      assert.equal(run.stderr, `warning: The exemption from ${RANGE} for "apps" expired on 2024-01-31.\n`);
    });

    it("calls none unused that a stack which it did not judge may need", async () => {
      const folder = folderWith(FLEET);
      for (const args of [
        ["states", "--stack", "dev"],
        ["states/dev.json", "missing.json"],
      ]) {
        const { result } = await audit(folder, args, CONFIG);
        assert.deepEqual(
          result.exemptions.filter(({ status }) => status === "unused").map(({ reason }) => reason),
          ["mended"],
        );
      }
    });

    it("calls none unused for a path that may be in the folder that the stack is deployed from", async () => {
      const command = (dir, name) => ({
        type: "command:local:Command",
        name,
        inputs: { create: `sh ${dir}` },
      });
      const state = exportOf(
        "shop/dev",
        capturing("/srv/shop/seed.sql", "file", { name: "posix" }),
        capturing("seed.sql", "file", { name: "mended" }),
        command("/srv/shop/seed.sh", "posix-command"),
      );
      const exempt = (...names) => ({ exemptions: names.map((resource) => ({ resource, reason })) });
      const { exitCode, result } = await audit(folderWith({ "dev.json": state }), ["dev.json"], {
        "serialized-code-portable": exempt("posix"),
        "inputs-portable": exempt("posix-command"),
        "credentials-out-of-state": exempt("mended"),
      });
      assert.deepEqual(
        [
          exitCode,
          ...result.exemptions.map(({ resource, status, stacks }) => `${resource} ${status} ${stacks}`),
        ],
        [0, "posix used null", "posix-command used null", "mended used null"],
      );
    });

    it("knows the folder of the project that it runs in", async () => {
      // A temporary folder gives a path away anyhow. But only a known folder's name may hold a semicolon.
      const project = join(scratchFolder(), "a;b");
      const path = join(project, "seed.sql");
      writeFiles(project, { "Pulumi.yaml": "name: shop", "dev.json": exportOf("shop/dev", capturing(path)) });
      const namesPath = async (cwd) =>
        (await audit(cwd, [join(project, "dev.json")])).findings.some(({ message }) =>
          message.includes(path),
        );
      assert.deepEqual([await namesPath(project), await namesPath(scratchFolder())], [true, false]);
    });

    const until = ["--until", "2999-01-31"];
    const drafted = (file: string) =>
      JSON.parse(readFileSync(file, "utf8").replace(/audit of [\d-]+/g, "audit of today"));
    const entry = (project: string, type: string, name: string) => ({
      project,
      stack: "prod",
      resource: `urn:pulumi:prod::${project}::${type}::${name}`,
      messageId: type === CONFLICT.type ? "bothCounts" : "aboveMaximum",
      reason: "Found by the audit of today.",
      expires: "2999-01-31",
    });
    const APPS = ["mail", "shop"].map((project) => entry(project, SOUND.type, "apps"));

    it("drafts what blocks, and keeps the rest of the config", async () => {
      const kept = { resource: "legacy-*", reason };
      const config = {
        environments: [],
        [RANGE]: { exemptions: [kept] },
        [COMPATIBLE]: "mandatory",
        "inputs-portable": "disabled",
      };
      const folder = folderWith(FLEET);
      const { exitCode, stderr } = await audit(folder, [...DRAFT, ...until], config);
      assert.deepEqual(drafted(join(folder, "draft.json")), {
        ...config,
        [RANGE]: { exemptions: [kept, ...APPS] },
        [COMPATIBLE]: {
          enforcementLevel: "mandatory",
          exemptions: [entry("shop", CONFLICT.type, "workers")],
        },
      });
      assert.match(
        stderr,
        /^Wrote "draft.json", with 3 new exemptions until 2999-01-31\.\nwarning: Encrypted values in 1 stack/,
      );
      assert.equal(exitCode, 1);

      writeFiles(folder, { "qa.json": exportOf("shop/qa", tooMany("apps")) });
      const after = await audit(folder, ["states", "qa.json", "--config", "draft.json"]);
      assert.match(after.stdout, /^1 of 4 stacks would be blocked\.\n.*: shop\/qa\n/);
    });

    it("drafts nothing that covers a new fault of the same resource", async () => {
      const folder = folderWith(FLEET);
      await audit(folder, [...DRAFT, ...until]);
      writeFiles(folder, {
        "states/mail.json": exportOf("mail/prod", nodeGroup(scaling(2, 1, 3), { name: "apps" })),
      });
      const { stdout } = await audit(folder, ["states", "--config", "draft.json"]);
      assert.match(stdout, /^1 of 3 stacks would be blocked\.\n.*: mail\/prod\n/);
    });

    it("replaces the config that it read, also one of version 2, and no other file", async () => {
      const targets = [entry("shop", CONFLICT.type, "workers").resource];
      const config = {
        version: 2,
        exceptions: { E1: { reason, match: [{ policies: [COMPATIBLE], targets }] } },
      };
      const folder = folderWith({ ...FLEET, "draft.json": JSON.stringify(config) });
      const refused = await command(folder, "audit", ...DRAFT, ...until);
      assert.deepEqual([refused.exitCode, drafted(join(folder, "draft.json"))], [2, config]);
      assert.match(refused.stderr, /"draft.json" exists/);

      await audit(folder, [...DRAFT, ...until, "--config", "./draft.json"]);
      assert.deepEqual(drafted(join(folder, "draft.json")), {
        ...config,
        policies: { [RANGE]: { exemptions: APPS } },
      });
    });
  });
});

describe("clusterguard check-config", () => {
  const folder = folderWith({
    "slip.json": '{"uncheked": "disabled"}',
    "broken.json": "all: advisory",
  });

  it("exits 0 for a sound file, 1 for a warning and 2 for one that cannot be used", async () => {
    const runs = [
      await command(CHECKOUT, "check-config", "configs/strict.json"),
      await command(folder, "check-config", "slip.json"),
      await command(folder, "check-config", "broken.json"),
    ];
    assert.deepEqual(
      runs.map(({ exitCode, stdout, stderr }) => [exitCode, stdout, stderr]),
      [
        [0, 'Found no mistakes in "configs/strict.json".\n', ""],
        [
          1,
          'Found 1 mistake in "slip.json".\n',
          'warning: "uncheked" is not a policy, so Pulumi ignores it. The nearest is "unchecked".\n',
        ],
        [
          2,
          "",
          'error: The config "broken.json" cannot be used: it is YAML, and Pulumi takes a policy config only as JSON.\n',
        ],
      ],
    );
  });

  it("shares its warnings with preview", async () => {
    const { stderr } = await withoutProject.clusterguard(["preview", "--config", "slip.json"], {
      cwd: folder,
      env: { PATH: folder },
    });
    assert.match(stderr, /^warning: "uncheked" is not a policy/);
  });
});
