import { createColors } from "picocolors";
import { printable, printableLines } from "./printable";

// All that the command says beside its report. It goes to standard error.

const CLEAR_LINE = "\r\x1b[K";
let isProgressShown = false;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function hasColour(stream: NodeJS.WriteStream): boolean {
  return isTerminal(stream) && !process.env.NO_COLOR;
}

/** Shows one line in place of the last, on a terminal only. */
export function showProgress(line: string): void {
  if (!isTerminal(process.stderr)) return;
  const room = process.stderr.columns > 0 ? process.stderr.columns - 1 : undefined;
  process.stderr.write(CLEAR_LINE + printable(line).slice(0, room));
  isProgressShown = true;
}

/**
 * On a terminal, shows a line with the seconds that have passed, until the work is done. Elsewhere it prints the
 * phase once.
 */
export async function whileShowing<Value>(
  phase: string,
  work: Promise<Value>,
  progress = (): string => phase,
): Promise<Value> {
  if (!isTerminal(process.stderr)) return (printPhase(phase), work);
  let seconds = 0;
  showProgress(phase);
  const timer = setInterval(() => showProgress(`${progress()}: ${++seconds} s`), 1000);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    clearProgress();
  }
}

export function printPhase(phase: string): void {
  print("clusterguard: ", `${phase}.`);
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE);
  isProgressShown = false;
}

export function printWarning(text: string): void {
  print(`${createColors(hasColour(process.stderr)).yellow("warning:")} `, text);
}

export function printError(text: string): void {
  print(`${createColors(hasColour(process.stderr)).red("error:")} `, text);
}

/** For what has its own label, such as the words of Pulumi. */
export function printAside(text: string): void {
  print("", text);
}

function print(label: string, text: string): void {
  clearProgress();
  process.stderr.write(`${label}${printableLines(text.trimEnd()).join("\n")}\n`);
}
