import assert from "node:assert/strict";
import { delimiter } from "node:path";
import { oldestCli } from "../../tools/engine/cli";
import { CHECKOUT } from "../../tools/engine/files";
import { newestToolchain, oldestToolchain } from "../../tools/engine/versions";
import { run } from "../../tools/engine/shell";
import { knownFaults } from "../engine/known-faults";
import { stopsHarmfulEdit } from "../engine/preview/harmful-edit";

describe("the oldest engine", () => {
  let toolchain;
  before(async function () {
    this.timeout(0);
    toolchain = await oldestToolchain();
  });

  it("is 3.125.0", async () => {
    assert.match(
      await run("pulumi", ["version"], { env: { PATH: toolchain.path, PULUMI_SKIP_UPDATE_CHECK: "true" } }),
      /3\.125\.0/,
    );
  });
  knownFaults(() => toolchain);
  stopsHarmfulEdit(() => toolchain);

  it("runs the demo, if it is the one that is installed", async function () {
    this.timeout(900_000);
    const env = { ...process.env, PATH: [(await oldestCli()).bin, process.env.PATH].join(delimiter) };
    const lines = (await run("npx", ["ts-node", "tools/demo.ts"], { cwd: CHECKOUT, env })).trim().split("\n");
    assert.match(lines[0], /^Pulumi v?3\.125\.0 previews each example/);
    assert.equal(lines.at(-1), "All 9 faults were caught, and each repair passed.");
  });
});

describe("the newest @pulumi/pulumi", () => {
  let toolchain;
  before(async function () {
    this.timeout(0);
    toolchain = await newestToolchain();
  });

  it("runs both the pack and the programs, on Node 22 or later", async () => {
    const script =
      '[process.versions.node, require("@pulumi/pulumi/package.json").version].map((v, i) => v.split(".")[i]).join(" ")';
    for (const cwd of [toolchain.pack, toolchain.packages]) {
      const [node, sdk] = (await run("node", ["-p", script], { cwd, env: { PATH: toolchain.path } }))
        .split(" ")
        .map(Number);
      assert.ok(node >= 22 && sdk >= 249, `Node ${node}, SDK 3.${sdk}`);
    }
  });
  knownFaults(() => toolchain);
  stopsHarmfulEdit(() => toolchain);
});
