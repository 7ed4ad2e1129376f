import assert from "node:assert/strict";
import { packTarball } from "../../tools/engine/pack";
import { run } from "../../tools/engine/shell";

describe("the package", () => {
  it("holds compiled code and docs, and no tests or fixtures", async () => {
    const files = (await run("tar", ["-tzf", await packTarball()])).trim().split("\n");
    const top = new Set(files.map((file) => file.split("/")[1]));
    assert.deepEqual([...top].sort(), [
      "CHANGELOG.md",
      "LICENSE",
      "PulumiPolicy.yaml",
      "README.md",
      "configs",
      "dist",
      "docs",
      "package.json",
    ]);
    assert.deepEqual(
      files.filter((file) => /\.test\.|fixtures|(?<!\.d)\.ts$/.test(file)),
      [],
    );
  });
});
