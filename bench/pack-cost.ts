import { writeFiles } from "../tools/engine/files";
import { Project } from "../tools/engine/project";
import type { Toolchain } from "../tools/engine/toolchain";
import { MemoryProbe, OF_THE_PACK } from "./memory-probe";
import type { Packs } from "./packs";
import { environmentFor, PROGRAM, stateMaker } from "./stack";
import { alternate, printHeader, printRow, ratios, roundsBySize, seconds, summary } from "./statistics";

const ROUNDS = new Map([
  [10, 9],
  [1000, 5],
  [10_000, 3],
]);

/** AWSGuard is only there to compare with, and would add ten minutes at the largest size. */
const AWSGUARD_UP_TO = 1000;

/** Readies a stack of this size, and gives the arguments for Pulumi and a text that a whole run prints. */
type Load = (size: number) => { readonly args: readonly string[]; readonly expected: string };

export async function printPreviews(toolchain: Toolchain, packs: Packs, sizes: number[]): Promise<void> {
  const project = await Project.create(toolchain, { files: { "index.js": PROGRAM } });
  await printCost("pulumi preview", project, packs, sizes, (size) => ({
    args: ["preview"],
    expected: `${size + 1} to create`,
  }));
}

/** An analysis runs no program and no provider, so they cannot hide what a pack costs. */
export async function printAnalyses(toolchain: Toolchain, packs: Packs, sizes: number[]): Promise<void> {
  const project = await Project.create(toolchain, {
    files: { "index.js": PROGRAM },
    env: environmentFor(10),
  });
  const stateOf = await stateMaker(project);
  await printCost("pulumi policy analyze", project, packs, sizes, (size) => {
    writeFiles(project.folder, { "state.json": stateOf(size) });
    return { args: ["policy", "analyze", "--json", "--file", "state.json"], expected: "summaryEvent" };
  });
}

async function printCost(
  title: string,
  project: Project,
  packs: Packs,
  sizes: readonly number[],
  load: Load,
): Promise<void> {
  const probe = new MemoryProbe(OF_THE_PACK);
  async function measure(pack: keyof Packs, size: number): Promise<Record<"time" | "memory", number>> {
    const { args, expected } = load(size);
    const time = await seconds(async () => {
      const env = { ...environmentFor(size), ...probe.env };
      const { exitCode, output } = await project.pulumi([...args, "--policy-pack", packs[pack]], env);
      // A finding here would be a gap, where the pack has not done its work.
      if (exitCode !== 0 || !output.includes(expected) || output.includes("could not check"))
        throw new Error(output.slice(-2000));
    });
    return { time, memory: probe.takeMegabytes() };
  }

  const names = Object.keys(packs) as (keyof Packs)[];
  await alternate(names, 1, (pack) => measure(pack, 10));
  printHeader(
    `${title}, over an empty pack`,
    ...[
      "Resources",
      "Rounds",
      "Empty pack, s",
      "Empty pack, MB",
      "clusterguard: time",
      "clusterguard: memory",
    ],
    "AWSGuard: time",
  );
  for (const [size, rounds] of roundsBySize(ROUNDS, sizes)) {
    const subjects = names.filter((name) => name !== "awsguard" || size <= AWSGUARD_UP_TO);
    const runs = await alternate(subjects, rounds, (pack) => measure(pack, size));
    const of = (pack: keyof Packs, cost: "time" | "memory"): number[] => runs[pack].map((run) => run[cost]);
    const overEmpty = (pack: keyof Packs, cost: "time" | "memory"): string =>
      subjects.includes(pack) ? summary(ratios(of(pack, cost), of("empty", cost))) : "not run";
    printRow(
      ...[size, rounds, summary(of("empty", "time"), 1), summary(of("empty", "memory"), 0)],
      ...[overEmpty("clusterguard", "time"), overEmpty("clusterguard", "memory")],
      overEmpty("awsguard", "time"),
    );
  }
}
