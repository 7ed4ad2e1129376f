import { printable, printableLines } from "../printable";
import type { Result } from "../result";
import { skippedList } from "./audit";
import {
  allFindings,
  policyOf,
  standaloneMessage,
  standingOf,
  totalOf,
  verdictOf,
  whatWasChecked,
} from "./outline";

const COMMANDS = { blocks: "error", advises: "warning", exempt: "notice" } as const;

/** Workflow commands, which GitHub Actions shows beside the lines of a pull request. */
export function github(result: Result): string {
  const errors = result.stacks.flatMap(({ name, error }) =>
    error === null ? [] : [command("error", { title: `${name} could not be judged` }, printableLines(error))],
  );
  const findings = allFindings(result).map(({ stack, finding }) => {
    const place = finding.position ?? (stack.source === null ? {} : { file: stack.source, line: 1 });
    return command(COMMANDS[standingOf(finding)], { ...place, title: policyOf(finding) }, [
      printable(standaloneMessage(stack, finding)),
    ]);
  });
  const skipped = skippedList(result.skipped ?? []).flatMap(({ title, lines }) => [title, ...lines]);
  const ending = [...skipped, verdictOf(result), ...whatWasChecked(result)].map(printable);
  return `${[...totalOf(result), ...errors, ...findings, ...ending].join("\n")}\n`;
}

function command(name: string, properties: object, lines: readonly string[]): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  return `::${name} ${pairs.join(",")}::${lines.join("\n").replace(/[%\n]/g, encodeURIComponent)}`;
}
