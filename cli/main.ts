#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { addAudit } from "./audit";
import { addCheckConfig } from "./check-config";
import { conclude, end, guardEnding } from "./ending";
import { addExplain } from "./explain";
import { VERSION } from "./package";
import { addPlan } from "./plan";
import { addPreview } from "./preview";
import { EXIT } from "./result";
import { addUp } from "./up";

const program = new Command("clusterguard")
  .description("Stops node-pool and machine-path faults that look clean in a Pulumi preview.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see the options.")
  // Commander's own exit code for bad usage is 1, which here means that something blocks.
  .exitOverride();

addPreview(program);
addUp(program);
addPlan(program);
addAudit(program);
addCheckConfig(program);
addExplain(program);

guardEnding();
// Whoever writes to standard output is told if that fails. What cannot go to standard error is no loss to the report.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
program.parseAsync().then(
  () => end(),
  (error: unknown) => {
    if (!(error instanceof CommanderError)) return end(error);
    conclude(error.exitCode === 0 ? EXIT.passed : EXIT.failed);
    return end();
  },
);
