import assert from "node:assert/strict";
import { runCommand } from "../support/command";
import { follows } from "../support/follows";
import { program, projectWith } from "./programs";

const RANDOM = 'require("crypto").randomUUID()';

/** One provider gives its resource the id `runId`, and another the id `greeting`. */
const programWith = (runId: string, greeting: string) =>
  program(`
    const runId = ${RANDOM};
    class Thing extends pulumi.dynamic.Resource {}
    new Thing({ create: async () => ({ id: ${runId} }) }, "moving", {});
    new Thing({ create: async () => ({ id: "${greeting}" }) }, "edited", {});`);

describe("clusterguard preview on a dynamic provider whose text changes", () => {
  follows("computeInside", "a running resource", "a random id, beside an edit of code", async (compare) => {
    const project = await projectWith(programWith("runId", "hello"));
    await project.deployUnguarded();
    project.edit({ files: programWith("runId", "goodbye") });
    const { findings, exitCode } = await runCommand(project, ["preview"]);
    assert.deepEqual(
      [exitCode, ...findings.map(({ resource, level, messageId }) => `${resource} ${level} ${messageId}`)],
      [0, "moving advisory valueMoved"],
    );
    assert.match(findings[0].message, / in runId\./);

    project.edit({ files: programWith(RANDOM, "goodbye") });
    await project.deployUnguarded();
    const after = await runCommand(project, ["preview", "--", "--expect-no-changes"]);
    assert.deepEqual([after.exitCode, after.findings], [0, []], after.output);
    compare(findings, after.findings);
  });
});
