import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CHECKOUT, writeFiles } from "../../tools/engine/files";
import { GROWN_GROUP } from "../../tools/examples";
import { group, script } from "../engine/preview/support";
import { projectWith } from "../engine/programs";

/** Python lends the terminal. */
const ON_TERMINAL = `python3 -c 'import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)' node "${CHECKOUT}/dist/cli/main.js"`;

describe("clusterguard up, on a terminal", () => {
  it("stops if the pool grows while the question waits", async () => {
    const project = await projectWith(script(group("workers", 2, 2, 40)));
    await project.deployUnguarded();
    const state = await project.resources();
    project.edit({ files: script(group("workers", 2, 2, 60)) });
    const screen = () =>
      existsSync(join(project.folder, "screen")) ? readFileSync(join(project.folder, "screen"), "utf8") : "";
    const waitFor = (test) => `until ${test}; do sleep 0.1; done`;
    const ending = project.shell(
      `(${waitFor("[ -f answer ]")}; echo yes; ${waitFor("grep -q Nothing screen")}) | ${ON_TERMINAL} up > screen`,
      { TERM: "xterm" },
    );
    while (!screen().includes("Apply this update?")) await setTimeout(100);
    project.setDrift(GROWN_GROUP);
    writeFiles(project.folder, { answer: "" });

    assert.equal((await ending).exitCode, 1, screen());
    assert.match(
      screen(),
      /Pulumi is .*: \d+ s[^]*ends no nodes[^]*1 to update[^]*ends 28 nodes[^]*The verdict has changed/,
    );
    assert.deepEqual(await project.resources(), state);
  });
});
