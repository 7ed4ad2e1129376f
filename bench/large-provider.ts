import { join } from "node:path";
import { LARGEST_CODE } from "../state/code/code-reader";
import { writeFiles } from "../tools/engine/files";
import { Project } from "../tools/engine/project";
import type { Toolchain } from "../tools/engine/toolchain";
import { MemoryProbe, OF_THE_PACK } from "./memory-probe";
import type { Packs } from "./packs";
import { type Shape, SHAPES } from "./provider-shapes";
import { alternate, printHeader, printRow, ratios, seconds, summary } from "./statistics";

const ROUNDS = 3;
const PACKS = ["clusterguard", "empty"] as const;
/** A shape overshoots its size by a little. */
const AT_THE_LIMIT = LARGEST_CODE - 8192;
/** The worst shapes are meant to meet these limits. Any other gap means that the pack did not do the work. */
const MEETS_A_LIMIT = /10,000 paths|a million objects/;

/** `policy analyze` runs no program and no provider, so this is the run in which the pack weighs most. */
export async function printLargeProviders(toolchain: Toolchain, packs: Packs): Promise<void> {
  const project = await Project.create(toolchain, { files: {} });
  printHeader("pulumi policy analyze of one 2 MB provider", "Shape", "Empty pack, s", "Time over empty");
  for (const [name, shape] of Object.entries(SHAPES)) {
    saveState(project, shape, 2e6);
    const times = await alternate(PACKS, ROUNDS, (pack) => seconds(() => analyze(project, packs[pack])));
    printRow(name, summary(times.empty, 1), summary(ratios(times.clusterguard, times.empty)));
  }

  const probe = new MemoryProbe(OF_THE_PACK);
  printHeader("The same at the limit of 16 MiB", "Shape", "Peak memory, MB");
  for (const [name, shape] of Object.entries(SHAPES)) {
    saveState(project, shape, AT_THE_LIMIT);
    const peaks = await alternate(["clusterguard"], ROUNDS, async (pack) => {
      await analyze(project, packs[pack], probe.env);
      return probe.takeMegabytes();
    });
    printRow(name, summary(peaks.clusterguard, 0));
  }
}

function saveState(project: Project, { type, make }: Shape, size: number): void {
  const resource = {
    urn: `urn:pulumi:dev::shop::${type}::large`,
    type,
    custom: true,
    id: "large",
    inputs: { __provider: make(size) },
  };
  writeFiles(project.folder, {
    "state.json": JSON.stringify({ version: 3, deployment: { resources: [resource] } }),
  });
}

async function analyze(project: Project, pack: string, env?: NodeJS.ProcessEnv): Promise<void> {
  const flags = ["--file", join(project.folder, "state.json")];
  const { output, findings } = await project.analyze({ pack, flags, env });
  const hasGap = findings.some(
    ({ policy, message }) => policy === "unchecked" && !MEETS_A_LIMIT.test(message),
  );
  if (hasGap || !output.includes("summaryEvent")) throw new Error(output);
}
