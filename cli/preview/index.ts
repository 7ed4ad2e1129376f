import type { Command } from "commander";
import { deliver, prepareReports } from "../deliver";
import { append, loadPack, type ReportOptions, withSharedOptions } from "../options";
import { resultOf } from "../result";
import { exemptionsMet } from "./exemptions";
import { type PreviewOptions, previewStack } from "./preview-stack";

export function addPreview(program: Command): void {
  const command = program
    .command("preview")
    .summary("judge the next update of a stack")
    .description("Runs one `pulumi preview` with the pack, and also judges what the update would do.")
    .usage("[options] [-- flags of pulumi preview]")
    .argument("[flags...]", "passed on to `pulumi preview`, such as --stack prod");
  withSharedOptions(command)
    .option("--accept <pattern>", "let these resources lose nodes in this run (may be repeated)", append)
    .option("--reason <text>", "why the losses are accepted, for the report")
    .option("--no-refresh", "do not read the cloud, and go by the sizes in state")
    .showHelpAfterError("Flags for Pulumi go after --. Add --help to see the options.")
    .action(async (args: string[], options: PreviewOptions & ReportOptions) => {
      prepareReports("preview", options);
      const pack = loadPack(options);
      const stack = await previewStack(args, options, pack);
      await deliver(
        resultOf("preview", [stack], pack.rules.all, exemptionsMet(stack, pack, new Date())),
        options,
      );
    });
}
