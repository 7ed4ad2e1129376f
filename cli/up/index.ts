import { existsSync, readFileSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { quote } from "../../core/text";
import { RECEIPT_VARIABLE } from "../../hosts/receipt-file";
import { conclude } from "../ending";
import { writeWhole } from "../files";
import { withExample } from "../options";
import type { JudgedUpdate } from "../preview/judge";
import { type Judged, previewStack } from "../preview/preview-stack";
import { deliverStack, setUp, type StackOptions, withStackOptions } from "../preview/stack-command";
import { blocks, EXIT } from "../result";
import { printError, printPhase } from "../terminal";
import { apply, receiptFor } from "./apply";
import { readUpFlags } from "./flags";
import { arePoolsAsJudged } from "./second-look";
import { summaryOf } from "./summary";

interface UpOptions extends StackOptions {
  readonly yes?: boolean;
  readonly previewOnly?: boolean;
  readonly receipt?: string;
}

export function addUp(program: Command): void {
  const command = withExample(
    program.command("up"),
    'up --stack prod --accept "batch-*" --reason "Moved to the new cluster."',
  )
    .summary("judge an update, and apply it if nothing blocks")
    .description(
      "Takes the place of `pulumi up`. It first refreshes each pool whose ignored count is out of date.",
    );
  withStackOptions(command)
    .option("-y, --yes", "apply without asking")
    .option("--preview-only", "stop after the verdict, and change nothing")
    .addOption(
      new Option(
        "--receipt <file>",
        `apply nothing, and save a receipt for one update that has it in ${RECEIPT_VARIABLE}`,
      ).conflicts("previewOnly"),
    )
    .action(runUp);
}

async function runUp(given: string[], givenOptions: UpOptions): Promise<void> {
  const { args, options, pack } = setUp("up", given, givenOptions, [givenOptions.receipt]);
  const { yes, previewOnly, receipt } = options;
  const applies = !previewOnly && receipt === undefined;
  if (applies && !yes && !(process.stdin.isTTY && process.stderr.isTTY))
    throw new Error(
      "There is no terminal to ask on. Pass --yes to apply the update, or --preview-only to judge it.",
    );
  if (receipt !== undefined) removeReceipt(receipt);
  const flags = await readUpFlags(args);
  const judge = (): Promise<Judged> =>
    previewStack(flags.shared, options, pack, receipt === undefined ? "clusterguard" : "receipt");

  let { stack, update } = await judge();
  if ((await deliverStack("up", stack, options, pack)) !== EXIT.passed || update === undefined) return;
  if (receipt !== undefined) return writeWhole(receipt, receiptFor(stack, update));
  // A report for a script has standard output to itself.
  const output = ["text", "github"].includes(options.format) ? process.stdout : process.stderr;
  await new Promise((done) => output.write(summaryOf((update as JudgedUpdate).outlook), done));
  if (previewOnly) return;

  conclude(undefined);
  if (!yes && !(await confirmed())) throw new Error("Nothing was applied.");
  if (!(await arePoolsAsJudged(update.outlook, flags))) {
    printPhase("A pool has changed since the preview, so the update is judged again");
    const shown = stack.nodesLost ?? 0;
    ({ stack, update } = await judge());
    // Whoever answered the question agreed to the losses that were shown.
    if (update === undefined || stack.findings.some(blocks) || (!yes && (stack.nodesLost ?? 0) > shown)) {
      const exitCode = await deliverStack("up", stack, options, pack);
      printError("The verdict has changed since the preview. Nothing was applied.");
      return conclude(Math.max(exitCode, EXIT.blocked));
    }
  }
  await apply(stack, update, flags, output.fd);
  conclude(EXIT.passed);
}

/** One from an earlier run must not outlive a verdict that blocks. */
function removeReceipt(file: string): void {
  if (existsSync(file) && !/^(\{"stack":.*"judgedAt":|$)/.test(readFileSync(file, "utf8")))
    throw new Error(`--receipt would overwrite ${quote(file)}, which is no receipt.`);
  rmSync(file, { force: true });
}

function confirmed(): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    // Ctrl-C and Ctrl-D close it too.
    lines.on("close", () => resolve(false));
    lines.question(
      "Apply this update? (yes/no) ",
      (answer) => (resolve(/^y(es)?$/i.test(answer.trim())), lines.close()),
    );
  });
}
