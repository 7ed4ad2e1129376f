import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { printPhase } from "./terminal";

export interface Ending {
  /** Null if a signal ended Pulumi. */
  readonly exitCode: number | null;
  readonly stderr: string;
  readonly isInterrupted: boolean;
}

export interface Printed extends Ending {
  /** Undefined if there was more than was allowed. It may hold secrets. */
  readonly stdout: Buffer | undefined;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** Pulumi takes one signal as a request to finish its steps, and a second as an order to end. */
const ESCALATION = [
  [0, "SIGINT"],
  [2000, "SIGINT"],
  [10_000, "SIGKILL"],
] as const;
/** `pulumi` may be a script that starts the real one. In a group of their own, a signal reaches both. */
const HAS_GROUPS = process.platform !== "win32";

let isInterrupted = false;

export function wasInterrupted(): boolean {
  return isInterrupted;
}

/** Runs a command of Pulumi's that changes nothing. A signal to this process ends it, and all that it started. */
export async function runPulumi(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  mostBytes: number,
): Promise<Printed> {
  const timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    if (timers.length === 0)
      for (const [delay, name] of ESCALATION) timers.push(setTimeout(signal, delay, pulumi, name));
  };
  const interrupt = (): void => ((isInterrupted = true), stop());
  const onExit = (): void => signal(pulumi, "SIGINT");
  // Before Pulumi starts, so that no signal can end this process and leave it running.
  for (const name of SIGNALS) process.on(name, interrupt);
  const pulumi = spawn("pulumi", [...args, "--non-interactive", "--color=never"], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...env },
    detached: HAS_GROUPS,
  });
  process.on("exit", onExit);

  const chunks: Buffer[] = [];
  let size = 0;
  pulumi.stdout.on("data", (chunk: Buffer) =>
    (size += chunk.length) > mostBytes ? stop() : chunks.push(chunk),
  );
  try {
    const [stderr, [exitCode]] = await Promise.all([
      text(pulumi.stderr),
      once(pulumi, "close").catch(cannotStart) as Promise<[number | null]>,
    ]);
    return { exitCode, stderr, isInterrupted, stdout: size > mostBytes ? undefined : Buffer.concat(chunks) };
  } finally {
    if (timers.length > 0) signal(pulumi, "SIGKILL");
    timers.forEach(clearTimeout);
    for (const name of SIGNALS) process.off(name, interrupt);
    process.off("exit", onExit);
  }
}

function signal({ pid }: ChildProcess, name: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, name);
  } catch {
    // All of them have ended.
  }
}

function cannotStart(cause: NodeJS.ErrnoException): never {
  const reason = cause.code === "ENOENT" ? "there is no `pulumi` on PATH" : cause.message;
  throw new Error(`Pulumi could not be started: ${reason}.`, { cause });
}

/**
 * Runs a command of Pulumi's that changes something, and lets it print as it goes. The first signal to this process
 * asks it to finish its steps. No other reaches it, since it would then leave state with pending operations.
 *
 * @param output The descriptor that gets its standard output.
 */
export async function applyWithPulumi(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  output: number,
): Promise<boolean> {
  const interrupt = (): void => {
    // Without groups, the console has signalled Pulumi itself.
    if (!isInterrupted && HAS_GROUPS) signal(pulumi, "SIGINT");
    isInterrupted = true;
    printPhase(`Waiting for Pulumi (process ${pulumi.pid}) to finish the steps that it has begun`);
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  const pulumi = spawn("pulumi", [...args, "--non-interactive"], {
    stdio: ["ignore", output, "inherit"],
    env: { ...process.env, ...env },
    detached: HAS_GROUPS,
  });
  try {
    const [exitCode] = (await once(pulumi, "close").catch(cannotStart)) as [number | null];
    return exitCode === 0;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
