import { join } from "node:path";
import { type Result, type StackResult } from "../../cli/result";
import type { SavedResource } from "../../hosts/state/saved-state";
import { CHECKOUT, scratchFolder, writeFiles } from "../engine/files";
import { Project, type Run } from "../engine/project";
import { attempt } from "../engine/shell";
import { currentToolchain } from "../engine/toolchain";
import { exportOf } from "./cases";

// The two judges of a saved state.

/** One `clusterguard audit` of all the stacks. It gives none if it refuses the config. */
export async function audit(
  stacks: readonly (readonly SavedResource[])[],
  config: object = {},
): Promise<{ stacks: readonly StackResult[]; stderr: string }> {
  const cwd = scratchFolder();
  const states = Object.fromEntries(stacks.map((each, index) => [`state-${index}.json`, exportOf(each)]));
  writeFiles(cwd, { ...states, "config.json": JSON.stringify(config) });
  const flags = ["--format=json", "--config=config.json", ...Object.keys(states)];
  const { stdout, stderr } = await attempt("node", [join(CHECKOUT, "dist/cli/main.js"), "audit", ...flags], {
    cwd,
  });
  return { stacks: stdout === "" ? [] : (JSON.parse(stdout) as Result).stacks, stderr };
}

/** `pulumi policy analyze`, with the published pack. */
export async function analyze(resources: readonly SavedResource[], policyConfig?: object): Promise<Run> {
  const project = await Project.create(await currentToolchain(), {
    files: { "state.json": exportOf(resources) },
  });
  return project.analyze({ flags: ["--file", "state.json"], policyConfig });
}
