import { sep } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { RuleSet } from "../core/rule";
import { CONFIG_NAME, type ConfigFile, loadConfig } from "./config-file";
import { FORMAT_NAMES, type FormatName } from "./reports";
import { loadRules, RULE_TIMEOUT, type RulesOptions } from "./rules-file";
import { printWarning } from "./terminal";

// The options that the subcommands share.

export interface RuleOptions extends RulesOptions {
  readonly config?: string;
}

export interface ReportOptions {
  readonly format: FormatName;
  readonly report?: readonly ReportFile[];
}

export interface ReportFile {
  readonly format: FormatName;
  readonly file: string;
}

/** What `--rules` and `--config` come to. */
export interface Pack extends ConfigFile {
  readonly rules: RuleSet;
  /** As a report names it. */
  readonly configFile: string | null;
}

export function rulesOption(): Option {
  return new Option("--rules <file>", "a module that exports `rules` of your own, from defineRule");
}

/** Adds `RuleOptions` and `ReportOptions`. */
export function withSharedOptions(command: Command): Command {
  return command
    .option("--config <file>", `levels, options and exemptions (default: the nearest ${CONFIG_NAME})`)
    .addOption(rulesOption())
    .option("--rule-timeout <seconds>", "how long one call of such a rule may take", seconds, RULE_TIMEOUT)
    .addOption(
      new Option("--format <name>", "the report on standard output").choices(FORMAT_NAMES).default("text"),
    )
    .option("--report <name:file>", "write another report to a file (may be repeated)", addReportFile);
}

export function withAcceptOptions(command: Command): Command {
  return command
    .option("--accept <pattern>", "let these resources lose nodes in this run (may be repeated)", append)
    .option("--reason <text>", "why the losses are accepted, for the report");
}

/** Prints the config's warnings. Throws if either file cannot be used. */
export function loadPack(options: RuleOptions): Pack {
  const rules = loadRules(options);
  const file = loadConfig(options.config, rules);
  for (const warning of file.warnings) printWarning(warning);
  return { rules, configFile: options.config?.replaceAll(sep, "/") ?? null, ...file };
}

/** For an option that may be repeated. */
export function append(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function seconds(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Write a whole number of seconds.");
  return Number(text);
}

function addReportFile(value: string, earlier: readonly ReportFile[] = []): ReportFile[] {
  const [name, file] = value.split(/:(.*)/s);
  const format = FORMAT_NAMES.find((each) => each === name);
  if (format === undefined || !file)
    throw new InvalidArgumentError(`Write NAME:FILE, where NAME is one of ${FORMAT_NAMES.join(", ")}.`);
  return [...earlier, { format, file }];
}

/** Ends a command's help with one way to use it. */
export function withExample(command: Command, example: string): Command {
  return command.addHelpText("after", `\nExample:\n  clusterguard ${example}`);
}
