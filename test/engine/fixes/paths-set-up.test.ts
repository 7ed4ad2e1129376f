import assert from "node:assert/strict";
import { scratchFolder } from "../../../tools/engine/files";
import { runCommand } from "../../support/command";
import { sorted } from "../../support/printed";
import { follows } from "../../support/follows";
import { declare, program, projectWith } from "../programs";

const policiesOf = ({ findings }) => sorted(findings).map(({ resource, policy }) => `${resource} ${policy}`);
const SEEN = ["apps node-pool-size-range", "seed serialized-code-portable"];

describe("the fixes that let the pack see", () => {
  let project, blinded;

  const audit = (flags: string[], env = {}) => runCommand(project, ["audit", ...flags], { env });

  before(async () => {
    const group = declare("aws:eks/nodeGroup:NodeGroup", "apps", {
      scalingConfig: { minSize: 1, desiredSize: 6, maxSize: 4 },
    });
    project = await projectWith(
      program(`${group.replace("6", "pulumi.secret(6)")}
        const key = pulumi.secret(["/home/dana/key", "swordfish"]);
        new (class extends pulumi.dynamic.Resource {})({ create: async () => ({ id: key.get()[0].slice(-3) }) }, "seed", {});`),
    );
    blinded = await project.up({ withIds: true, policyConfig: { all: "advisory" } });
    await project.shell('rm "$PULUMI_HOME/events.jsonl"');
  });

  follows(
    "auditWithSecrets",
    "the set-up",
    "secret sizes and code are judged, and no file holds them",
    async (compare) => {
      const blind = await audit([], { PULUMI_CONFIG_PASSPHRASE: undefined });
      assert.deepEqual(policiesOf(blind), ["apps unchecked", "seed unchecked"], blind.output);

      const TMPDIR = scratchFolder();
      const run = await audit(["--show-secrets"], { TMPDIR });
      assert.deepEqual(policiesOf(run), SEEN);
      compare(blind.findings, run.findings);
      assert.doesNotMatch(run.output + JSON.stringify(run.result), /swordfish/);
      const holders = await project.shell(`grep -rl swordfish . "$PULUMI_HOME" ${TMPDIR}`);
      assert.equal(holders.stdout, "./index.js\n");
    },
  );

  it("give an error, and no clean report, for a stack that cannot be decrypted", async () => {
    const { exitCode, result } = await audit(["--show-secrets"], { PULUMI_CONFIG_PASSPHRASE: undefined });
    assert.match(result.stacks[0].error, /^Pulumi says: .*passphrase/);
    assert.equal(exitCode, 2);
  });

  follows("turnCaptureOn", "the set-up", "the code is judged, and nothing changes", async (compare) => {
    const run = await project.preview({
      policyConfig: { all: "advisory", "serialized-code-capture": "remediate" },
    });
    assert.deepEqual([policiesOf(run), run.changes], [SEEN, []]);
    compare(blinded.findings, run.findings);
  });
});
