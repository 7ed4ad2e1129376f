import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../../tools/engine/files";
import { GROWN_GROUP } from "../../../tools/examples";
import { urnOf } from "../../support/steps";
import { projectWith } from "../programs";
import { assertPreview, GROUP, group, preview, rulesFile, script } from "./support";

const IGNORES = '{ ignoreChanges: ["scalingConfig.desiredSize"] }';
const NO_DELETES = `{
  name: "no-deletes", description: "Nothing is deleted.", level: "mandatory", messages: { deleted: () => "It goes." },
  change({ change }, context) { if (change.operation === "delete") context.report("deleted"); },
}`;

describe("clusterguard preview, on a stack that runs", () => {
  describe("with an edit that only a plain `pulumi up` makes harmful", () => {
    const edited = group("workers", 2, 2, 60, IGNORES);
    const bucket = 'new Any("aws:s3/bucket:Bucket", "logs", {});';
    const STALE = "workers node-pool-edit-safe shrinksFromStaleState mandatory index.js:3";
    const OTHER_WAY = "workers node-pool-kept shrinksOtherWay advisory index.js:3";
    let project, state;

    before(async () => {
      project = await projectWith(script(group("workers", 2, 2, 40, IGNORES), bucket));
      await project.deployUnguarded();
      state = await project.must(["stack", "export"]);
      project.setDrift(GROWN_GROUP);
    });
    beforeEach(() => project.edit({ files: script(edited, bucket) }));

    it("blocks it, and leaves state as stale as it was", async () => {
      assertPreview(await preview(project), 1, STALE);
      assert.equal(await project.must(["stack", "export"]), state);
    });

    it("only advises if Pulumi.yaml has every update refresh", async () => {
      const manifest = JSON.parse(readFileSync(join(project.folder, "Pulumi.yaml"), "utf8"));
      writeFiles(project.folder, {
        "Pulumi.yaml": JSON.stringify({ ...manifest, options: { refresh: "always" } }),
      });
      const run = await preview(project);
      assertPreview(run, 0, OTHER_WAY);
      assert.match(run.stdout, /^Judged as a `pulumi up` that refreshes/m);
    });

    it("says what it could not see without a refresh", async () => {
      const run = await preview(project, ["--no-refresh"]);
      assertPreview(run, 0, "shop-dev unchecked notRefreshed advisory");
      assert.match(run.stdout, /With --no-refresh, live sizes, drift and stranded pools could not be seen/);
    });

    it("accepts the edit, but no finding on the program, and applies the config to a rule of one's own", async () => {
      project.edit({ files: script(edited, group("api", 1, 6, 5)) });
      const flags = [
        "--accept",
        "w*",
        "--accept",
        "api",
        "--accept",
        "logs",
        "--reason",
        "Planned.",
        "--rules",
        rulesFile(NO_DELETES),
      ];
      const config = { "no-deletes": { exemptions: [{ resource: "logs", reason: "It is empty." }] } };
      const run = await preview(project, flags, { config });
      assertPreview(
        run,
        1,
        `${STALE} accepted`,
        "api node-pool-size-range aboveMaximum mandatory index.js:4",
        "logs no-deletes deleted mandatory index.js:4 exemption",
      );
      assert.match(
        run.stderr,
        /^warning: --accept "api" accepts nothing.*\nwarning: --accept "logs" accepts nothing/m,
      );
      assert.match(run.stdout, /^This update ends 28 nodes in 1 pool\.\n.*\n {2}Planned\.\n/s);
      assert.deepEqual(
        [run.result.stacks[0].nodesLost, run.findings.find(({ resource }) => resource === "workers").loss],
        [28, { running: 30, left: 2 }],
      );
      assert.deepEqual(run.result.exemptions, [
        { policy: "no-deletes", ...config["no-deletes"].exemptions[0], status: "used", stacks: 1 },
      ]);
    });

    it("marks the edit, and passes, if one of Pulumi's exceptions covers it", async () => {
      const match = [{ policies: ["node-pool-edit-safe"], targets: [urnOf(GROUP, "workers")] }];
      const config = { version: 2, exceptions: { meant: { reason: "It is idle.", match } } };
      assertPreview(await preview(project, [], { config }), 0, `${STALE} exception`);
    });

    it("passes once the edit is accepted", async () => {
      assertPreview(await preview(project, ["--accept", "workers"]), 0, `${STALE} accepted`);
    });
  });
});
