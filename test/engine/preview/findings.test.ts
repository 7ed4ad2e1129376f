import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHECKOUT, scratchFolder, shellWord, writeFiles } from "../../../tools/engine/files";
import { urnOf } from "../../support/results";
import { projectWith } from "../programs";
import { assertPreview, group, preview, rulesFile, saved, script } from "./support";

const SECRET = "hunter2-of-the-config";
const UNMARKED = "token-that-nobody-marked";
const reason = "Resized by hand until the migration.";

const CEILING = `{
  name: "pool-ceiling", description: "No pool may grow past 50 nodes.", level: "mandatory",
  messages: { tooLarge: ({ max }) => max.path + " is " + max.value + "." },
  resource(resource, context) {
    for (const { max } of context.read(nodePools, resource)) if (max?.value > 50) context.report("tooLarge", { max });
  },
}`;

/** No rule of ours reads a bucket. */
const NO_BUCKETS = `{
  name: "no-buckets", description: "There are no buckets.", level: "mandatory", messages: { bucket: () => "It is one." },
  covers: (type) => type === "aws:s3/bucket:Bucket",
  resource: (_, context) => context.report("bucket"),
}`;

/** The path of a pack that has nothing to do with clusterguard. */
function otherPack() {
  const folder = join(scratchFolder(), "a, b");
  writeFiles(folder, {
    "PulumiPolicy.yaml": "runtime: nodejs",
    "package.json": '{"version": "2.0.0"}',
    "index.js": `new (require("@pulumi/policy").PolicyPack)("acme", { policies: [{
      name: "has-owner", description: "Everything has an owner.", enforcementLevel: "mandatory",
      validateResource: ({ name }, report) => name === "fine" && report("It has none.\\nAdd one."),
    }] });`,
  });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  return JSON.stringify(folder);
}

describe("clusterguard preview, on a new stack", () => {
  describe("with faults of every kind, from a linked folder above the project", () => {
    const temporary = scratchFolder();
    const reports = scratchFolder();
    let project, run;

    before(async () => {
      project = await projectWith({
        ...script(
          group("api", 1, 6, 5),
          group("legacy", 1, 7, 5),
          group("excepted", 1, 8, 5),
          group("large", 1, 2, 80),
          'require("library").make(Any);',
          'const file = "/home/ana/" + new pulumi.Config().require("password") + "/seed.sql";',
          `const provider = { token: "${UNMARKED}", create: async () => ({ id: file }) };`,
          'new (class extends pulumi.dynamic.Resource {})(provider, "seed", {});',
          'new (class extends pulumi.dynamic.Resource {})(provider, "old-seed", {});',
          'new Any("aws:s3/bucket:Bucket", "logs", {});',
        ),
        "node_modules/library/index.js": `exports.make = (Any) => ${group("from-library", 1, 9, 5)}`,
      });
      await project.must(["config", "set", "--secret", "password", SECRET]);
      const repository = dirname(project.folder);
      mkdirSync(join(repository, ".git"));
      const link = join(scratchFolder(), "link");
      symlinkSync(repository, link);
      const config = {
        version: 2,
        policies: {
          "node-pool-size-range": { exemptions: [{ resource: "leg*", reason }] },
          "serialized-code-portable": {
            enforcementLevel: "advisory",
            exemptions: [{ resource: "old-seed", reason }],
          },
        },
        exceptions: {
          known: {
            reason: "Ticket 7.",
            match: [
              { policies: ["node-pool-size-range", "node-pool-edit-safe"], targets: [urnOf("excepted")] },
            ],
          },
        },
      };
      const files = ["markdown", "sarif", "github"].flatMap((name) => [
        "--report",
        `${name}:${reports}/new/${name}`,
      ]);
      run = await preview(
        project,
        [...files, "--rules", rulesFile(CEILING, NO_BUCKETS), "--", "-C", "shop"],
        {
          config,
          cwd: link,
          env: { TMPDIR: temporary, PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "true" },
        },
      );
    });

    it("reports each once, at its line in the repository, and marks what is let through", () => {
      assertPreview(
        run,
        1,
        "api node-pool-size-range aboveMaximum mandatory shop/index.js:3",
        "legacy node-pool-size-range aboveMaximum mandatory shop/index.js:4 exemption",
        "excepted node-pool-size-range aboveMaximum mandatory shop/index.js:5 exception",
        "large pool-ceiling tooLarge mandatory shop/index.js:6",
        "from-library node-pool-size-range aboveMaximum mandatory shop/index.js:7",
        "logs no-buckets bucket mandatory shop/index.js:12",
        "seed credentials-out-of-state credentialInCode advisory shop/index.js:10",
        "old-seed credentials-out-of-state credentialInCode advisory shop/index.js:11",
        "seed serialized-code-portable pathInNodeProvider advisory shop/index.js:10",
        "old-seed serialized-code-portable pathInNodeProvider advisory shop/index.js:11 exemption",
      );
      assert.equal(run.stderr, "clusterguard: Pulumi is reading the cloud and previewing.\n");
    });

    it("names the stack, and counts what it checked", () => {
      const { name, source, error, checked } = run.result.stacks[0];
      assert.deepEqual(
        { name, source, error, checked },
        {
          name: "shop/dev",
          source: "shop/Pulumi.yaml",
          error: null,
          // The stack and two default providers are among the resources.
          checked: { resources: 11, nodePools: 5, serializedCode: 2 },
        },
      );
    });

    it("feeds every report from the one preview, with no colour and no secret in any", () => {
      const texts = readdirSync(`${reports}/new`).map((name) =>
        readFileSync(`${reports}/new/${name}`, "utf8"),
      );
      assert.equal(texts.length, 3);
      for (const text of [run.output, JSON.stringify(run.result), ...texts]) {
        assert.match(text, /pool-ceiling/);
        for (const hidden of [SECRET, UNMARKED, "\x1b", project.folder])
          assert.ok(!text.includes(hidden), text);
      }
      for (const { message } of run.findings.filter(({ policy }) => policy === "serialized-code-portable"))
        assert.match(message, /\/home\/ana\/\[secret\]\/seed\.sql/);
    });

    it("leaves no file of its own, and writes no state", async () => {
      assert.deepEqual(
        readdirSync(temporary).filter((name) => name.startsWith("clusterguard")),
        [],
      );
      assert.deepEqual(await project.resources(), []);
    });
  });

  describe("with no fault", () => {
    let project;
    before(async () => (project = await projectWith(script(group("fine", 1, 2, 5)))));

    it("passes, and says what it checked", async () => {
      const run = await preview(project);
      assertPreview(run, 0);
      assert.equal(
        run.stdout,
        "This update ends no nodes.\n\n" +
          "Passed: no findings.\n" +
          "Judged as a plain `pulumi up`, against what the cloud has now.\n" +
          "Checked 3 resources in shop/dev, with 1 node pool and 0 pieces of serialized code.\n",
      );
    });

    it("has colour and a progress line on a terminal", async function () {
      // Only the `script` of Linux takes these flags.
      if (process.platform !== "linux") this.skip();
      const command = `node ${shellWord(join(CHECKOUT, "dist/cli/main.js"))} preview`;
      const { stdout } = await project.shell(`script -qec ${shellWord(command)} /dev/null`, {
        TERM: "xterm",
        NO_COLOR: undefined,
      });
      assert.ok(stdout.includes("\r\x1b[KPulumi is reading the cloud and previewing"), stdout);
      assert.ok(
        stdout.includes(
          "\r\x1b[K\x1b[1mThis update ends no nodes.\x1b[22m\r\n\r\n\x1b[1m\x1b[32mPassed: no findings.",
        ),
        stdout,
      );
    });

    it("is blocked by another pack, which needs no config although ours has one", async () => {
      const run = await preview(project, ["--", "--policy-pack", otherPack()], {
        config: { all: "advisory" },
      });
      assertPreview(run, 1, "fine has-owner - mandatory index.js:3");
      assert.deepEqual(
        [run.findings[0].pack, run.findings[0].message],
        ["acme@2.0.0", "It has none. Add one."],
      );
    });

    it("gives another pack its own config, and respects its exceptions", async () => {
      const match = [{ policies: ["has-owner"], targets: [urnOf("fine")] }];
      const config = saved(
        "acme.json",
        JSON.stringify({ version: 2, exceptions: { one: { reason, match } } }),
      );
      const run = await preview(project, [
        "--",
        "--policy-pack",
        otherPack(),
        `--policy-pack-config=${config}`,
      ]);
      assertPreview(run, 0, "fine has-owner - mandatory index.js:3 exception");
    });
  });
});
