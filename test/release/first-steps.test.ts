import assert from "node:assert/strict";
import { cpSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { scratchFolder, shellWord, writeFiles } from "../../tools/engine/files";
import { packTarball } from "../../tools/engine/pack";
import { Project } from "../../tools/engine/project";
import { currentToolchain } from "../../tools/engine/toolchain";
import { blocks, read, section } from "../support/docs";

const PAGE = "docs/first-steps.md";
const words = (text: string) => text.replace(/\s+/g, " ").trim();

// The steps build on each other, as they do for a reader.
describe("the page of first steps", function () {
  this.timeout(600_000);
  const start = realpathSync(scratchFolder());
  const shop = join(start, "shop");
  let runner, tarball, faulty;

  /** In a shell that has only what the page and `env` give it, beside the settings that keep Pulumi offline. */
  const shell = (folder, script, env = {}) =>
    runner.shell(`cd ${shellWord(folder)}\n${script}`, {
      QUICK_STARTS: undefined,
      PULUMI_STACK: undefined,
      PULUMI_BACKEND_URL: undefined,
      PULUMI_CONFIG_PASSPHRASE: undefined,
      npm_config_local_prefix: undefined,
      npm_config_prefer_offline: "true",
      TARBALL: tarball,
      ...env,
    });
  const exported = () => /^export PULUMI_.*/m.exec(read(PAGE))[0];
  const inShop = (script) => shell(shop, `${exported()}\n${script}`);

  before(async () => {
    tarball = await packTarball();
    runner = await Project.create(await currentToolchain(), { files: {} });
  });

  it("makes a project in which Pulumi alone finds nothing wrong", async () => {
    const steps = section(PAGE, "2. Make a project") + section(PAGE, "3. Write a program with a fault");
    const { exitCode, output } = await shell(start, `${blocks(steps, "sh").join("")}pulumi preview`);
    assert.equal(exitCode, 0, output);
    assert.match(output, /2 to create/);
    faulty = readFileSync(join(shop, "index.js"), "utf8");
  });

  it("shows the finding that the command gives", async () => {
    const step = section(PAGE, "4. See the finding");
    const { exitCode, stdout, output } = await inShop(blocks(step, "sh")[0]);
    const shown = blocks(step, "text")[0].replace("/home/you/shop", shop).replace(/…\s*$/, "");
    assert.equal(words(stdout).slice(0, words(shown).length), words(shown));
    assert.equal(exitCode, 1, output);
  });

  it("has a fix that passes and deploys", async () => {
    const step = section(PAGE, "5. Fix it");
    const [before, after] = blocks(step, "diff")[0].match(/(?<=^[-+]).*/gm);
    writeFiles(shop, { "index.js": faulty.replace(before, after) });
    const { exitCode, stdout, output } = await inShop(blocks(step, "sh").join(""));
    assert.equal(exitCode, 0, output);
    assert.ok(stdout.startsWith(blocks(step, "text")[0]), output);
    assert.match(output, /2 created/);
  });

  it("shows what an edit does to a pool", async () =>
    assert.match(
      (await inShop(blocks(section(PAGE, "7. Try a node pool"), "sh")[0])).stdout,
      /takes the pool from 30 nodes to 2/,
    ));

  it("has a job that passes the fixed program on a new machine, and fails the faulty one", async () => {
    const { jobs } = load(blocks(section(PAGE, "6. Check every pull request"), "yaml")[0]) as { jobs };
    const scripts = jobs.preview.steps.flatMap(({ run }) => run ?? []);
    const checkout = scratchFolder();
    cpSync(shop, checkout, { recursive: true, filter: (file) => !/node_modules|\.pulumi$/.test(file) });
    // Pulumi finds `~` without HOME, and a test must leave the real one alone.
    const env = { ...jobs.preview.env };
    env.PULUMI_BACKEND_URL = env.PULUMI_BACKEND_URL.replace("~", scratchFolder());

    const fixed = await shell(checkout, scripts.join("\n"), env);
    assert.equal(fixed.exitCode, 0, fixed.output);
    writeFiles(checkout, { "index.js": faulty });
    const { exitCode, stdout } = await shell(checkout, scripts.at(-1), env);
    assert.match(
      `${exitCode} ${stdout}`,
      /^1 This update ends no nodes\.\n::error file=index\.js,line=13,title=serialized-code-portable::/,
    );
  });
});
