import assert from "node:assert/strict";
import { Project } from "../../tools/engine/project";
import type { Toolchain } from "../../tools/engine/toolchain";
import { EXAMPLES, filesOf } from "../../tools/examples";
import { runCommand } from "../support/command";
import { read } from "../support/docs";
import { sorted } from "../support/printed";
import { assertRun, driftOf, FINDINGS, together } from "./known-faults";
import { assertPreview } from "./preview/support";

// The tests that every supported engine and SDK must pass.

const DRIFTING = EXAMPLES.filter(({ drift }) => drift).map(({ name }) => name);
/** Any pool that asks for a minimum of 0 would account for the 0 in the config. */
const FOR_THE_COMMAND = [...DRIFTING, "config-zero"];
const FOR_THE_PACK = EXAMPLES.map(({ name }) => name).filter((name) => !FOR_THE_COMMAND.includes(name));

const HARMLESS_SIZES = {
  "eks-zero-size": "{ minSize: 1, desiredSize: 2, maxSize: 10 }",
  "eks-zero-size-plugin": "{ minSize: 3, desiredSize: 4, maxSize: 10 }",
};

function withTwins(files) {
  const twins = Object.entries(HARMLESS_SIZES).map(([name, sizes]) => {
    const renamed = filesOf(name)["index.ts"].replace('"render"', `"${name}-twin"`);
    return [`${name}-twin`, renamed.replace(/scalingConfig: .*/, `scalingConfig: ${sizes},`)];
  });
  return {
    ...files,
    ...Object.fromEntries(twins.map(([name, text]) => [`${name}.ts`, text])),
    "index.ts": [files["index.ts"], ...twins.map(([name]) => `import "./${name}";`)].join("\n"),
  };
}

export function tryExamples(toolchain: () => Toolchain | Promise<Toolchain>) {
  describe("with the pack (long)", () => {
    let project;
    const nodeGroups = () =>
      project.creations.filter(({ type }) => type === "aws:eks/nodeGroup:NodeGroup").map(({ name }) => name);
    before(async () => (project = await Project.create(await toolchain(), { files: {} })));

    it("finds each fault in a first preview, and passes sizes that are harmless", async () => {
      project.edit({ files: withTwins(together(FOR_THE_PACK)) });
      assertRun(await project.preview(), ...FOR_THE_PACK.map((name) => FINDINGS[name](project.folder)));
    });

    // An update ends at its first block, so each has its own.
    for (const name of Object.keys(HARMLESS_SIZES)) {
      it(`creates no node group for ${name} without a preview`, async () => {
        project.edit({ files: together([name]) });
        assertRun(await project.up(), FINDINGS[name]());
        assert.deepEqual(nodeGroups(), []);
      });
    }

    it("deploys each repair", async () => {
      project.edit({ files: together(FOR_THE_PACK, "repaired"), eks: "0.40.0" });
      assertRun(await project.up());
      assert.deepEqual(nodeGroups().sort(), ["api", "plugin-render", "render"]);
    });
  });

  describe("with the command", () => {
    let project, run;
    before(async () => {
      const { eks, stackConfig } = EXAMPLES.find(({ name }) => name === "config-zero");
      project = await Project.create(await toolchain(), {
        files: together(DRIFTING, "deployed"),
        eks,
        stackConfig,
      });
      await project.deployUnguarded();
      project.setDrift(driftOf(DRIFTING));
      project.edit({ files: together(FOR_THE_COMMAND) });
      run = await runCommand(project, ["up", "--yes"]);
    });

    it("stops the harmful edit as the README shows", () => {
      const words = (text) => text.replace(/\s+/g, " ");
      const [, shown] = /^\$ clusterguard up\n(.*?) *…$/ms.exec(read("README.md"));
      assert.ok(words(run.stdout).startsWith(words(shown)), run.stdout);
    });

    it("finds that, the drift and the lost zero, and nothing else", () => {
      const edit = run.findings.find(({ resource }) => resource === "workers");
      const others = run.findings.filter((finding) => finding !== edit);
      assertPreview(
        { ...run, findings: [edit] },
        1,
        "workers node-pool-edit-safe shrinks mandatory index.ts:3",
      );
      assert.deepEqual(
        sorted(others.map(({ policy, level, resource, message }) => ({ policy, level, resource, message }))),
        sorted(FOR_THE_COMMAND.slice(1).map((name) => FINDINGS[name]())).map((each) => ({
          ...each,
          message: each.message.replace(
            "pulumi up --refresh --stack dev",
            "clusterguard up --stack dev -- --refresh",
          ),
        })),
      );
    });

    it("passes each repair", async () => {
      project.setDrift(driftOf(EXAMPLES.filter(({ keepsDrift }) => keepsDrift).map(({ name }) => name)));
      project.edit({ files: together(FOR_THE_COMMAND, "repaired") });
      assertPreview(await runCommand(project, ["up", "--preview-only"]), 0);
    });
  });
}
