import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "../tools/engine/files";

// Each script keeps a process's peak resident memory in a file.

/** For the pack's process, which Pulumi kills. One write in place leaves no half figure, and costs every pack the same. */
export const OF_THE_PACK = `
if (process.argv[1]?.includes("run-policy-pack")) {
  const fs = require("fs");
  const file = fs.openSync(__dirname + "/peak", "w");
  const write = () => fs.writeSync(file, String(process.resourceUsage().maxRSS), 0);
  write();
  setInterval(write, 50).unref();
}`;

/** For a process that ends by itself, and may never be idle for a timer. */
export const AT_EXIT = `process.on("exit", () => require("fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));`;

/** Loads one of those scripts into every Node process of a run that has `env`. */
export class MemoryProbe {
  private readonly folder = scratchFolder();
  readonly env = { NODE_OPTIONS: `--require ${JSON.stringify(join(this.folder, "probe.js"))}` };

  constructor(script: string) {
    writeFiles(this.folder, { "probe.js": script });
  }

  /** The peak of the last run. It is given once, so that a run that left none cannot take another's. */
  takeMegabytes(): number {
    const file = join(this.folder, "peak");
    const kilobytes = Number(readFileSync(file, "utf8"));
    rmSync(file);
    return kilobytes / 1024;
  }
}
