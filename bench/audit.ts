import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "../tools/engine/files";
import { Project } from "../tools/engine/project";
import { attempt } from "../tools/engine/shell";
import type { Toolchain } from "../tools/engine/toolchain";
import { AT_EXIT, MemoryProbe } from "./memory-probe";
import type { Packs } from "./packs";
import { stateOf } from "./states";
import { alternate, printHeader, printRow, ratios, seconds, summary } from "./statistics";

const STACKS = Number(process.env.BENCH_STACKS ?? 500);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
/** Each analysis starts the pack anew, so a few stand for the whole loop. */
const ANALYSES = 4;

const SCRIPTS = {
  "parse.js": `const fs = require("fs");
    for (const name of fs.readdirSync(process.argv[2])) JSON.parse(fs.readFileSync(process.argv[2] + "/" + name, "utf8"));`,
};

interface Cost {
  readonly time: number;
  readonly megabytes: number;
}

export async function printAudit(toolchain: Toolchain, packs: Packs): Promise<void> {
  const scripts = scratchFolder();
  writeFiles(scripts, SCRIPTS);
  const probe = new MemoryProbe(AT_EXIT);
  const project = await Project.create(toolchain, { files: {} });
  const [some, many] = [statesIn(STACKS), statesIn(STACKS * 10)];

  async function node(args: string[], expected: string): Promise<Cost> {
    const time = await seconds(async () => {
      const { output } = await attempt(process.execPath, args, { env: { ...process.env, ...probe.env } });
      if (!output.startsWith(expected) || output.includes("error")) throw new Error(output.slice(0, 2000));
    });
    return { time, megabytes: probe.takeMegabytes() };
  }
  const audit = (folder: string, stacks: number): Promise<Cost> =>
    node(
      [join(packs.clusterguard, "dist/cli/main.js"), "audit", folder],
      `${Math.ceil(stacks / 10).toLocaleString("en")} of`,
    );
  async function loop(): Promise<Cost> {
    const time = await seconds(async () => {
      for (let index = 0; index < ANALYSES; index++) {
        const { stdout, output } = await project.analyze({
          pack: packs.clusterguard,
          flags: ["--file", join(some, `${index}.json`)],
        });
        if (!stdout.includes("summaryEvent")) throw new Error(output.slice(-2000));
      }
    });
    return { time: (time / ANALYSES) * STACKS, megabytes: NaN };
  }

  const subjects = {
    audit: () => audit(some, STACKS),
    tenfold: () => audit(many, STACKS * 10),
    parse: () => node([join(scripts, "parse.js"), some], ""),
    loop,
  };
  type Subject = keyof typeof subjects;
  const runs = await alternate(Object.keys(subjects) as Subject[], ROUNDS, (subject) => subjects[subject]());
  const of = (subject: Subject, key: keyof Cost): number[] => runs[subject].map((cost) => cost[key]);
  rmSync(many, { recursive: true });

  printHeader(
    `clusterguard audit, with states of ${Math.round(stateOf(0).length / 1000)} kB`,
    "Stacks",
    "Audit, s",
    "Times faster than a loop of policy analyze",
    "Time over reading and parsing",
    "Peak memory, MB",
    "At ten times the stacks, times as much",
  );
  printRow(
    STACKS,
    summary(of("audit", "time")),
    summary(ratios(of("loop", "time"), of("audit", "time")), 0),
    summary(ratios(of("audit", "time"), of("parse", "time"))),
    summary(of("audit", "megabytes"), 0),
    summary(ratios(of("tenfold", "megabytes"), of("audit", "megabytes"))),
  );
}

function statesIn(count: number): string {
  const folder = scratchFolder();
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `${index}.json`), stateOf(index));
  return folder;
}
