import assert from "node:assert/strict";
import { once } from "node:events";
import { Worker } from "node:worker_threads";

// `FUZZ_RUNS=200000 FUZZ_SEED=7` makes a long run.
const runs = Number(process.env.FUZZ_RUNS ?? 2000);
const seed = Number(process.env.FUZZ_SEED ?? 1);

describe("fuzzing the parsers", () => {
  it("gives a verdict on every truncated and mutated input, within the caps on memory and time", async function () {
    this.timeout(120_000 + runs * 10);
    const worker = new Worker(require.resolve("../support/fuzz-worker"), {
      execArgv: ["--require", require.resolve("../../tools/register.cjs")],
      workerData: { runs, seed },
      resourceLimits: { maxOldGenerationSizeMb: 256 },
    });
    // A worker that hangs fails by the time-out, and must not keep the process alive after it.
    worker.unref();
    const [survived] = await once(worker, "message");
    assert.deepEqual(survived, {
      pickles: runs,
      closures: runs,
      paths: runs,
      credentials: runs,
      templates: runs,
      propertyPaths: runs,
    });
  });
});
