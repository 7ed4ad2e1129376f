import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectWith } from "../engine/programs";
import { programOf } from "../engine/fixes/declarations";
import { PATH_CASES, PATH_FILES, STORE } from "../engine/fixes/path-cases";
import { followAll } from "../engine/fixes/paths-journey";
import { STATE_CASES, stateFiles, TOKEN } from "../engine/fixes/state-cases";

describe("the fixes for machine paths, unstable values and credentials", () => {
  let project;
  followAll(
    [...PATH_CASES, ...STATE_CASES],
    async () => {
      project = await projectWith({ ...PATH_FILES, ...stateFiles() }, { env: { SHOP_TOKEN: TOKEN } });
      symlinkSync(STORE, join(project.folder, "node_modules/pn"));
      return project;
    },
    programOf,
  );

  it("leave the old credential in the backend's history", async () => {
    const { exitCode } = await project.shell(`grep -rq ${TOKEN} "$PULUMI_HOME/.pulumi/history"`);
    assert.equal(exitCode, 0);
  });
});
