import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { quote } from "../core/text";
import { isState, LARGEST_STATE } from "../hosts/state/saved-state";
import { conclude, onFailure } from "./ending";
import { reasonOf } from "./failure";
import { isSameFile, printWhole, writeWhole } from "./files";
import type { ReportFile, ReportOptions, RuleOptions } from "./options";
import { FORMATS } from "./reports";
import { EXIT, exitCodeOf, type Result, resultOf, unjudged } from "./result";
import { clearProgress, hasColour, isTerminal, printError } from "./terminal";

const PULUMI_SETTINGS = /^Pulumi(\..+)?\.(ya?ml|json)$/;

/**
 * Throws if a report would overwrite a file that matters. From here on, a failure leaves reports that say so, and
 * none from an earlier run.
 *
 * @param others The other files that the command reads or writes.
 */
export function prepareReports(
  command: Result["command"],
  { config, rules, report = [] }: RuleOptions & ReportOptions,
  others: readonly (string | undefined)[] = [],
): void {
  for (const [index, { file }] of report.entries()) {
    const taken = [config, rules, ...others, ...report.slice(0, index).map((each) => each.file)];
    const stats = statSync(file, { throwIfNoEntry: false });
    const isPulumis =
      stats?.isFile() &&
      (PULUMI_SETTINGS.test(basename(file)) || (stats.size <= LARGEST_STATE && isState(readFileSync(file))));
    if (isPulumis || taken.some((each) => each !== undefined && isSameFile(file, each)))
      throw new Error(
        `--report would overwrite ${quote(file)}, which is ${isPulumis ? "a file of Pulumi's" : "also named for another purpose"}.`,
      );
  }
  onFailure(
    (reason) =>
      void writeReports(resultOf(command, [unjudged(basename(process.cwd()), null, reason)], []), report),
  );
}

/** Prints and writes the reports that were asked for. Only if all of them are whole is the result the verdict. */
export async function deliver(result: Result, { format, report = [] }: ReportOptions): Promise<number> {
  const { stdout } = process;
  clearProgress();
  const width = isTerminal(stdout) && stdout.columns > 0 ? stdout.columns : undefined;
  const isPrinted = await printWhole(FORMATS[format](result, { hasColour: hasColour(stdout), width })).then(
    () => true,
    (error: unknown) => void printError(`The report could not be printed: ${reasonOf(error)}`),
  );
  const areWritten = writeReports(result, report);
  onFailure(undefined);
  const exitCode = isPrinted && areWritten ? exitCodeOf(result) : EXIT.failed;
  conclude(exitCode);
  return exitCode;
}

function writeReports(result: Result, reports: readonly ReportFile[]): boolean {
  const written = reports.filter(({ format, file }) => {
    try {
      writeWhole(file, FORMATS[format](result));
      return true;
    } catch (error) {
      printError(`The report ${quote(file)} could not be written: ${reasonOf(error)}`);
      return false;
    }
  });
  return written.length === reports.length;
}
