import type { Command } from "commander";
import { counted, quote } from "../core/text";
import { CONFIG_NAME, findConfig, loadConfig } from "./config-file";
import { conclude } from "./ending";
import { printWhole } from "./files";
import { type RuleOptions, rulesOption, withExample } from "./options";
import { printable } from "./printable";
import { EXIT } from "./result";
import { loadRules } from "./rules-file";
import { printWarning } from "./terminal";

export function addCheckConfig(program: Command): void {
  withExample(program.command("check-config"), "check-config policy.json")
    .summary("find the mistakes in a config file")
    .description(
      "Says why a config cannot be used (exit code 2), or what is doubtful in it or only Pulumi refuses (1).",
    )
    .argument("[file]", `the file that --policy-pack-config takes (default: the nearest ${CONFIG_NAME})`)
    .addOption(rulesOption())
    .action(async (given: string | undefined, options: RuleOptions) => {
      const file = given ?? findConfig();
      if (file === undefined) throw new Error(`No ${CONFIG_NAME} was found, so name the file to check.`);
      const { warnings: mistakes, forms } = loadConfig(file, loadRules(options));
      const warnings = [...forms, ...mistakes];
      for (const warning of warnings) printWarning(warning);
      const verdict = warnings.length === 0 ? "no mistakes" : counted(warnings.length, "mistake");
      await printWhole(`${printable(`Found ${verdict} in ${quote(file)}.`)}\n`);
      conclude(warnings.length === 0 ? EXIT.passed : EXIT.blocked);
    });
}
