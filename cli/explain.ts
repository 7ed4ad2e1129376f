import type { Command } from "commander";
import { nearest } from "../core/nearest";
import { quote } from "../core/text";
import { conclude } from "./ending";
import { printWhole } from "./files";
import { withExample } from "./options";
import { pageOf, POLICY_NAMES } from "./package";
import { EXIT } from "./result";

export function addExplain(program: Command): void {
  withExample(program.command("explain"), "explain node-pool-edit-safe")
    .summary("print the page of a policy")
    .description("Says why a policy exists, what it reports and how to fix that.")
    .argument("<policy>", "its name, as a finding gives it")
    .action(async (name: string) => {
      const page = pageOf(name);
      if (page === undefined)
        throw new Error(
          `${quote(name)} is not a policy. The nearest is ${quote(nearest(name, POLICY_NAMES))}.`,
        );
      await printWhole(page);
      conclude(EXIT.passed);
    });
}
