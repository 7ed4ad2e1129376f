import assert from "node:assert/strict";
import { oldestToolchain } from "../../tools/engine/versions";
import { run } from "../../tools/engine/shell";
import { tryExamples } from "../engine/examples";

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
  tryExamples(() => toolchain);
});
