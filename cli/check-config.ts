import type { Command } from "commander";
import { counted, quote } from "../core/text";
import { loadConfig } from "./config-file";
import { conclude } from "./ending";
import { printWhole } from "./files";
import { type RuleOptions, rulesOption } from "./options";
import { printable } from "./printable";
import { EXIT } from "./result";
import { loadRules } from "./rules-file";
import { printWarning } from "./terminal";

export function addCheckConfig(program: Command): void {
  program
    .command("check-config")
    .summary("find the mistakes in a config file")
    .description(
      "Says why a config cannot be used (exit code 2), or what is doubtful in it or only Pulumi refuses (1).",
    )
    .argument("<file>", "the file that --policy-pack-config takes")
    .addOption(rulesOption())
    .action(async (file: string, options: RuleOptions) => {
      const { warnings: mistakes, forms } = loadConfig(file, loadRules(options));
      const warnings = [...forms, ...mistakes];
      for (const warning of warnings) printWarning(warning);
      const verdict = warnings.length === 0 ? "no mistakes" : counted(warnings.length, "mistake");
      await printWhole(`${printable(`Found ${verdict} in ${quote(file)}.`)}\n`);
      conclude(warnings.length === 0 ? EXIT.passed : EXIT.blocked);
    });
}
