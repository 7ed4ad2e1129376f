import type { Command } from "commander";
import { findConfig } from "../config-file";
import { deliver, prepareReports } from "../deliver";
import { loadPack, type Pack, type ReportOptions, withAcceptOptions, withSharedOptions } from "../options";
import { type Result, resultOf, type StackResult } from "../result";
import { exemptionsMet } from "./exemptions";
import type { PreviewOptions } from "./preview-stack";
import { flagReader } from "./pulumi-flags";

// What `preview` and `up` share.

export interface StackOptions extends PreviewOptions, ReportOptions {
  readonly stack?: string;
  readonly cwd?: string;
}

export function withStackOptions(command: Command): Command {
  const name = command.name();
  command
    .usage(`[options] [-- flags of pulumi ${name}]`)
    .argument("[flags...]", `passed on to \`pulumi ${name}\`, such as --target`)
    .option("-s, --stack <name>", "the stack (default: the one that is selected)")
    .option("-C, --cwd <folder>", "the project's folder");
  return withAcceptOptions(withSharedOptions(command)).configureOutput({
    outputError(text, write) {
      const flag = /^error: unknown option '(.*)'/.exec(text)?.[1];
      write(
        flag === undefined
          ? text
          : `${text}A flag for Pulumi goes after --, as in: clusterguard ${name} -- ${flag}\n`,
      );
    },
  });
}

/** Gives all the flags for Pulumi, and the options with the config that was found. */
export function setUp<Options extends StackOptions>(
  command: Result["command"],
  flags: readonly string[],
  given: Options,
  otherFiles: readonly (string | undefined)[] = [],
): { args: string[]; options: Options; pack: Pack } {
  const args = [
    ...(["stack", "cwd"] as const).flatMap((key) =>
      given[key] === undefined ? [] : `--${key}=${given[key]}`,
    ),
    ...flags,
  ];
  const options = { config: findConfig(flagReader(args, process.env)("cwd", "C").at(-1)), ...given };
  prepareReports(command, options, otherFiles);
  return { args, options, pack: loadPack(options) };
}

/** Gives the exit code. */
export function deliverStack(
  command: Result["command"],
  stack: StackResult,
  options: ReportOptions,
  pack: Pack,
): Promise<number> {
  return deliver(resultOf(command, [stack], pack.rules.all, exemptionsMet(stack, pack, new Date())), options);
}
