import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { program, projectWith } from "../programs";

const SLOW = `new pulumi.dynamic.Resource({
  async create() {
    require("fs").writeFileSync("begun", "");
    await new Promise((done) => setTimeout(done, 2000));
    return { id: "slow" };
  },
}, "slow", {});`;

describe("clusterguard up, after Ctrl-C", () => {
  it("waits for Pulumi however often it is pressed, and leaves no pending operation", async () => {
    const project = await projectWith(program(SLOW), { env: { PULUMI_SKIP_CHECKPOINTS: undefined } });
    async function onStart(command) {
      while (!existsSync(join(project.folder, "begun"))) await setTimeout(50);
      for (let times = 0; times < 3; times++) await setTimeout(200, command.kill("SIGINT"));
    }
    const { exitCode, output } = await project.clusterguard(["up", "--yes"], { onStart });
    const { deployment } = JSON.parse(await project.must(["stack", "export"]));
    assert.deepEqual(
      [exitCode, deployment.pending_operations, deployment.resources.at(-1).id],
      [2, undefined, "slow"],
      output,
    );
    assert.match(output, /`pulumi up` was interrupted/);
  });
});
