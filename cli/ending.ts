import { reasonOf } from "./failure";
import { EXIT } from "./result";
import { printError } from "./terminal";
import { unfinishedRule } from "./watchdog";

// The one place where the exit code is decided. It is 2 unless a subcommand has got to its verdict, so nothing
// that ends the process early, such as a rule of the user's, can pass a stack.

let verdict: number | undefined;
let cause: string | undefined;
let lastWords: ((reason: string) => void) | undefined;

export function guardEnding(): void {
  process.on("uncaughtException", (error) => void end(error));
  process.on("exit", () => {
    process.exitCode = verdict ?? EXIT.failed;
    if (verdict !== undefined) return;
    const unfinished = unfinishedRule();
    if (cause === undefined) printError(unfinished ?? "The command was ended before it had finished.");
    // An error may name this machine's folders, and a report may be posted where anyone can read it.
    lastWords?.(unfinished ?? "The command failed. Its standard error says why.");
  });
}

/** `say` is called if the process ends before it is replaced, or before there is a verdict. */
export function onFailure(say: typeof lastWords): void {
  lastWords = say;
}

/** Undefined takes a verdict back, where there is more to do. */
export function conclude(exitCode: number | undefined): void {
  verdict = exitCode;
}

/** Ends the process once all is printed, whatever a rule of the user's has left running. */
export async function end(error?: unknown): Promise<void> {
  if (error !== undefined) {
    [verdict, cause] = [undefined, reasonOf(error)];
    printError(cause);
  }
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))),
  );
  process.exit();
}
