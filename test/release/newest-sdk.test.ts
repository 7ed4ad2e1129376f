import assert from "node:assert/strict";
import { newestToolchain } from "../../tools/engine/versions";
import { run } from "../../tools/engine/shell";
import { tryExamples } from "../engine/examples";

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
  tryExamples(() => toolchain);
});
