import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { listPaths } from "../../clouds/wording";
import { quote } from "../../core/text";
import { nameOf } from "../../core/urn";
import { RECEIPT_VARIABLE, receiptText } from "../../hosts/receipt-file";
import type { Judged } from "../preview/preview-stack";
import { environmentOf, flagsOf, inPrivateFolder } from "../preview/run-pulumi";
import { applyWithPulumi, wasInterrupted } from "../pulumi-process";
import type { StackResult } from "../result";
import { printPhase } from "../terminal";
import type { UpFlags } from "./flags";

type Update = NonNullable<Judged["update"]>;

export function receiptFor(stack: StackResult, { outlook }: Update): string {
  return receiptText({ stack: stack.name, judgedAt: new Date().toISOString(), sizes: outlook.sizes });
}

/**
 * Does what was judged. Throws if any step fails.
 *
 * @param output The descriptor that gets Pulumi's standard output.
 */
export function apply(stack: StackResult, update: Update, flags: UpFlags, output: number): Promise<void> {
  const { request, toRefresh, toUnprotect } = update;
  const names = (urns: readonly string[]): string => listPaths(urns.map((urn) => quote(nameOf(urn))));

  return inPrivateFolder(async (folder) => {
    const receipt = join(folder, "receipt");
    const env = { ...environmentOf(request), [RECEIPT_VARIABLE]: receipt };
    async function step(phase: string, ...args: string[]): Promise<void> {
      if (wasInterrupted()) throw new Error("The command was interrupted before the update.");
      printPhase(phase);
      // With --run-program, a required pack asks a refresh for one too.
      writeFileSync(receipt, receiptFor(stack, update));
      if (!(await applyWithPulumi([...args, "--yes"], env, output)))
        throw new Error(`\`pulumi ${args[0]}\` ${wasInterrupted() ? "was interrupted" : "failed"}.`);
    }

    if (toRefresh.length > 0) {
      const targets = toRefresh.map((urn) => `--target=${urn}`);
      await step(
        `Refreshing ${names(toRefresh)}, whose count in state is out of date`,
        "refresh",
        "--skip-preview",
        ...flags.place,
        ...flags.reading,
        ...targets,
      );
    }
    try {
      if (toUnprotect.length > 0)
        await step(
          `Lifting protect from ${names(toUnprotect)} for this update`,
          "state",
          "unprotect",
          ...flags.place,
          ...toUnprotect,
        );
      await step(
        "Applying the update",
        "up",
        "--skip-preview",
        ...flags.updateOnly,
        ...flagsOf(request, folder),
      );
    } catch (error) {
      // An update that ends well has done this itself. A pool that is gone makes it fail, which is no harm.
      for (const urn of toUnprotect)
        await applyWithPulumi(["state", "protect", "--yes", ...flags.place, urn], {}, output);
      throw error;
    }
  });
}
