import { join } from "node:path";
import { writeFiles } from "../tools/engine/files";
import { Project } from "../tools/engine/project";
import type { Toolchain } from "../tools/engine/toolchain";
import type { Packs } from "./packs";
import { SHAPES } from "./provider-shapes";
import { alternate, printHeader, printRow, ratios, seconds, summary } from "./statistics";

const ROUNDS = 3;

/** `policy analyze` runs no program and no provider, so this is the run in which the pack weighs most. */
export async function printLargeProviders(toolchain: Toolchain, packs: Packs): Promise<void> {
  const project = await Project.create(toolchain, { files: {} });
  printHeader("pulumi policy analyze of one 2 MB provider", "Shape", "Empty pack, s", "Time over empty");

  for (const [name, { type, make }] of Object.entries(SHAPES)) {
    const resource = {
      urn: `urn:pulumi:dev::shop::${type}::large`,
      type,
      custom: true,
      id: "large",
      inputs: { __provider: make(2e6) },
    };
    writeFiles(project.folder, {
      "state.json": JSON.stringify({ version: 3, deployment: { resources: [resource] } }),
    });
    const times = await alternate(["clusterguard", "empty"], ROUNDS, (pack) =>
      seconds(async () => {
        const { output, findings } = await project.analyze({
          pack: packs[pack],
          flags: ["--file", join(project.folder, "state.json")],
        });
        if (!output.includes("summaryEvent") || findings.some(({ policy }) => policy === "unchecked"))
          throw new Error(output);
      }),
    );
    printRow(name, summary(times.empty, 1), summary(ratios(times.clusterguard, times.empty)));
  }
}
