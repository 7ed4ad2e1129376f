import { Project } from "../tools/engine/project";
import type { Outcome } from "../tools/engine/shell";
import type { Toolchain } from "../tools/engine/toolchain";
import type { Packs } from "./packs";
import { environmentFor, PROGRAM } from "./stack";
import { alternate, printHeader, printRow, ratios, roundsBySize, seconds, summary } from "./statistics";

const ROUNDS = new Map([
  [1000, 5],
  [10_000, 3],
]);

/** A command against Pulumi's own with `--refresh` and the pack, on a stack that is deployed. */
export async function printCommand(
  name: "preview" | "up",
  toolchain: Toolchain,
  packs: Packs,
  sizes: readonly number[],
): Promise<void> {
  const command = name === "up" ? [name, "--yes"] : [name];
  printHeader(`clusterguard ${name}`, "Resources", "Rounds", `pulumi ${name} --refresh, s`, "Time over that");
  for (const [size, rounds] of roundsBySize(ROUNDS, sizes)) {
    const project = await Project.create(
      { ...toolchain, pack: packs.clusterguard },
      { files: { "index.js": PROGRAM }, env: environmentFor(size) },
    );
    await project.deployUnguarded();
    const subjects = {
      pulumi: () =>
        timed(project.pulumi([...command, "--refresh", "--policy-pack", packs.clusterguard]), " unchanged"),
      command: () => timed(project.clusterguard(command), "Passed: "),
    };
    const times = await alternate(["pulumi", "command"], rounds, (subject) => subjects[subject]());
    printRow(size, rounds, summary(times.pulumi, 1), summary(ratios(times.command, times.pulumi)));
  }
}

function timed(run: Promise<Outcome>, expected: string): Promise<number> {
  return seconds(async () => {
    const { exitCode, output } = await run;
    if (exitCode !== 0 || !output.includes(expected)) throw new Error(output.slice(-2000));
  });
}
