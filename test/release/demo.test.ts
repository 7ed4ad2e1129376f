import assert from "node:assert/strict";
import { delimiter } from "node:path";
import { oldestCli } from "../../tools/engine/cli";
import { CHECKOUT } from "../../tools/engine/files";
import { run } from "../../tools/engine/shell";

describe("the oldest engine", () => {
  it("runs the demo, if it is the one that is installed", async function () {
    this.timeout(900_000);
    const env = {
      ...process.env,
      QUICK_STARTS: undefined,
      PATH: [(await oldestCli()).bin, process.env.PATH].join(delimiter),
    };
    const lines = (await run("npx", ["ts-node", "tools/demo.ts"], { cwd: CHECKOUT, env })).trim().split("\n");
    assert.match(lines[0], /^Pulumi v?3\.125\.0 previews each example/);
    assert.equal(lines.at(-1), "All 9 faults were caught, and each repair passed.");
  });
});
