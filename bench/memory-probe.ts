import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "../tools/engine/files";

/**
 * Loaded into every Node process of a run. In the pack's, it keeps the peak resident memory in a file.
 * Pulumi kills that process, perhaps in the middle of a write, so the file is replaced whole.
 */
const MEMORY_PROBE = `
if (process.argv[1]?.includes("run-policy-pack")) {
  const fs = require("fs");
  let written = 0;
  setInterval(() => {
    const { maxRSS } = process.resourceUsage();
    if (maxRSS <= written) return;
    fs.writeFileSync(__dirname + "/next", String((written = maxRSS)));
    fs.renameSync(__dirname + "/next", __dirname + "/peak");
  }, 50).unref();
}`;

/** Measures the pack's process in a run of Pulumi that has `env`. */
export class MemoryProbe {
  private readonly folder = scratchFolder();
  readonly env = { NODE_OPTIONS: `--require ${JSON.stringify(join(this.folder, "probe.js"))}` };

  constructor() {
    writeFiles(this.folder, { "probe.js": MEMORY_PROBE });
  }

  /** The peak of the last run. It is given once, so that a run that left none cannot take another's. */
  takeMegabytes(): number {
    const file = join(this.folder, "peak");
    const kilobytes = Number(readFileSync(file, "utf8"));
    rmSync(file);
    return kilobytes / 1024;
  }
}
