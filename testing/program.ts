import { sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Recorder } from "./recorder";
import type { Registration } from "./registration";
import type { Runtime, StackName } from "./sdk";

const ESCAPES = ["unhandledRejection", "uncaughtException"] as const;
const LONGEST_WAIT_MS = 5000;

/** Runs a program to its end under mocks, and returns what it registered. Rejects if any part of it throws. */
export async function runProgram(
  main: () => unknown,
  stackName: StackName,
  runtime: Runtime,
): Promise<Registration[]> {
  const recorder = new Recorder(runtime, stackName);
  const loadedBefore = new Set(Object.keys(require.cache));
  const workBefore = pendingWork();
  const errors: unknown[] = [];

  // An `apply` that throws drops its resource, and only the process hears of it.
  const restore = takeOverEscapes((error) => errors.push(error));
  try {
    let isDone = false;
    void runtime
      .runInPulumiStack(async () => main())
      .catch((error: unknown) => errors.push(error))
      .finally(() => (isDone = true));
    do await sleep(1);
    while (!isDone && errors.length === 0);

    // The engine waits for the process to end, so timers and reads may still register resources.
    const deadline = Date.now() + LONGEST_WAIT_MS;
    while (pendingWork() > workBefore && errors.length === 0 && Date.now() < deadline) await sleep(1);
    if (errors.length === 0) await runtime.disconnect();
    await sleep(1);
  } finally {
    restore();
    forgetModules((file) => !loadedBefore.has(file));
  }

  if (errors.length > 0) throw errors[0];
  if (recorder.registrations.length === 1) {
    throw new Error(
      "The program registered no resources. If the test imports it too, pass its path to checkProgram.",
    );
  }
  return recorder.registrations;
}

/** Loads a program afresh, and calls it if it exports a function, as Pulumi does. */
export function loadProgram(file: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- through the test runner's TypeScript hook
  const exported: unknown = require(file);
  return typeof exported === "function" ? exported() : exported;
}

/** A module that is already loaded registers nothing when it is required again. */
export function forgetProgram(file: string): void {
  const files = new Set([file]);
  for (const each of files) {
    for (const { filename } of require.cache[each]?.children ?? [])
      if (isUsers(filename)) files.add(filename);
  }
  forgetModules((each) => files.has(each));
}

function forgetModules(isChosen: (file: string) => boolean): void {
  for (const file of Object.keys(require.cache)) {
    if (isUsers(file) && isChosen(file)) Reflect.deleteProperty(require.cache, file);
  }
}

function isUsers(file: string): boolean {
  return !file.includes(`${sep}node_modules${sep}`);
}

function pendingWork(): number {
  return process
    .getActiveResourcesInfo()
    .filter((kind) => /Timeout|Immediate|Req|Process|TCPSocket/.test(kind)).length;
}

/** Test runners listen for these too, and would end the whole run. */
function takeOverEscapes(listener: (error: unknown) => void): () => void {
  const emitter: NodeJS.EventEmitter = process;
  const saved = ESCAPES.map((event) => [event, emitter.listeners(event)] as const);
  for (const event of ESCAPES) emitter.removeAllListeners(event).on(event, listener);
  return () => {
    for (const [event, listeners] of saved) {
      emitter.off(event, listener);
      for (const each of listeners) emitter.on(event, each as typeof listener);
    }
  };
}
