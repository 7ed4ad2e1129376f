import assert from "node:assert/strict";
import { CHECKOUT, scratchFolder, writeLauncher } from "../../tools/engine/files";
import { attempt } from "../../tools/engine/shell";

describe("the set-up of the real providers", () => {
  it("names the programs that it lacks", async () => {
    const PATH = scratchFolder();
    writeLauncher(PATH, "openssl", "/bin/echo");
    const script =
      'require("./tools/providers/install").realProviders().catch(({ message }) => console.log(message))';
    const { output } = await attempt(process.execPath, ["-r", "./tools/register.cjs", "-e", script], {
      cwd: CHECKOUT,
      env: { PATH },
    });
    assert.equal(output, "The provider tests need these programs on PATH: micromamba, go.\n");
  });
});
