import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, writeFiles } from "../../../tools/engine/files";
import { runCommand } from "../../support/command";
import { projectWith } from "../programs";

const NAMES = ["web", "api", "jobs", "search", "billing", "mail", "batch"];
const KEPT = { text: "report.txt", markdown: "report.md", github: "github.txt", json: "report.json" };

const component = (options = "{}") => ({
  "lib/pools.js": `const pulumi = require("@pulumi/pulumi");

class NodeGroup extends pulumi.CustomResource {
  constructor(name, inputs, options) {
    super("aws:eks/nodeGroup:NodeGroup", name, inputs, options);
  }
}

exports.Pools = class extends pulumi.ComponentResource {
  constructor(name, { names, size, maxSize }) {
    super("acme:index:Pools", name);
    for (const each of names)
      new NodeGroup(each, {
        scalingConfig: { minSize: 1, desiredSize: size, maxSize },
      }, { parent: this, ...${options} });
  }
};`,
});
const program = (maxSize) => ({
  "index.js": `const pulumi = require("@pulumi/pulumi");
const { Pools } = require("./lib/pools");

const size = new pulumi.Config().requireNumber("size");
new Pools("shop", { names: ${JSON.stringify(NAMES)}, size, maxSize: ${maxSize} });`,
});

// To write the kept reports anew, set KEEP_REPORTS.
describe("seven pools of one component that have grown, and a raised maximum", () => {
  let project, blocked;
  const codeOf = ({ findings }, id) => findings[0].fixes.find((fix) => fix.id === id).code;
  const sizes = async () =>
    (await project.resources()).flatMap(({ outputs }) => outputs?.scalingConfig?.desiredSize ?? []);

  before(async () => {
    project = await projectWith({ ...component(), ...program(40) }, { stackConfig: { size: 2 } });
    await project.deployUnguarded();
    project.setDrift(
      Object.fromEntries(
        NAMES.map((name) => [name, { scalingConfig: { minSize: 1, desiredSize: 30, maxSize: 40 } }]),
      ),
    );
    project.edit({ files: program(60) });
    const reports = Object.entries(KEPT).flatMap(([format, file]) => [
      "--report",
      `${format}:${join(project.folder, file)}`,
    ]);
    blocked = await runCommand(project, ["up", "--yes", "-s", "dev", "-C", project.folder, ...reports], {
      cwd: "/",
    });
  });

  for (const file of Object.values(KEPT)) {
    it(`give the ${file} that is kept`, () => {
      const text = readFileSync(join(project.folder, file), "utf8").replace(
        /20\d\d-\d\d-\d\d/g,
        "2030-01-08",
      );
      if (process.env.KEEP_REPORTS) writeFiles(__dirname, { [file]: text });
      assert.equal(text, readFileSync(join(__dirname, file), "utf8"));
    });
  }

  it("fit on one screen, and have a line for each phase beside that", () => {
    const lines = blocked.stdout
      .split("\n")
      .reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 110)), 0);
    assert.ok(lines <= 50, `${lines} lines`);
    assert.deepEqual(
      [blocked.exitCode, blocked.stderr],
      [1, "clusterguard: Pulumi is reading the cloud and previewing.\n"],
    );
  });

  it("pass with the exemptions that the report prints, until a pool has grown further", async () => {
    const [config] = /\{ "node-pool-edit-safe".*?^ *\] \} \}/ms.exec(blocked.stdout);
    writeFiles(project.folder, {
      "clusterguard.json": config.replace('"maxNodesLost":28', '"maxNodesLost":27'),
    });
    const { findings } = await runCommand(project, ["up", "--preview-only"]);
    assert.deepEqual(findings.map(({ exemption }) => exemption !== null).sort(), [
      false,
      ...Array(6).fill(true),
    ]);
    writeFiles(project.folder, { "clusterguard.json": "{}" });
  });

  function pasteFirstFix() {
    project.edit({ files: component(codeOf(blocked, "ignoreCountAndUp")) });
    return runCommand(project, ["up", "--yes"]);
  }

  it("keep their nodes once the code of the first fix is pasted", async () => {
    const { exitCode, findings, output } = await pasteFirstFix();
    assert.deepEqual([exitCode, findings, await sizes()], [0, [], Array(7).fill(30)], output);
  });

  it("have drift mended by the command that the report prints (long)", async () => {
    // The long tests run without the one above.
    await pasteFirstFix();
    project.setDrift({ web: { scalingConfig: { minSize: 1, desiredSize: 30, maxSize: 35 } } });
    const code = codeOf(await runCommand(project, ["up", "--preview-only"]), "refreshOnePool");
    const { exitCode, output } = await project.shell(
      code.replace(/^clusterguard up/, `node "${CHECKOUT}/dist/cli/main.js" up --yes`),
    );
    assert.deepEqual(
      [exitCode, /~ 1 updated/.test(output), await sizes()],
      [0, true, Array(7).fill(30)],
      output,
    );
  });
});
