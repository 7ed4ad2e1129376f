import type { Command } from "commander";
import { withExample } from "../options";
import { previewStack } from "./preview-stack";
import { deliverStack, setUp, type StackOptions, withStackOptions } from "./stack-command";

export function addPreview(program: Command): void {
  const command = withExample(program.command("preview"), "preview --stack prod --report markdown:comment.md")
    .summary("judge the next `pulumi up` of a stack")
    .description("Runs one `pulumi preview` with the pack, and also judges what the update would do.");
  withStackOptions(command)
    .option("--no-refresh", "do not read the cloud, and go by the sizes in state")
    .action(async (flags: string[], given: StackOptions) => {
      const { args, options, pack } = setUp("preview", flags, given);
      await deliverStack("preview", (await previewStack(args, options, pack, "pulumi")).stack, options, pack);
    });
}
