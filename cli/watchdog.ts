import { Worker } from "node:worker_threads";
import type { Rule } from "../core/rule";
import { quote } from "../core/text";

// Keeps the user's own rules from holding the command up for ever.

const ALARM = "clusterguard.alarm";

/**
 * A loop that never ends leaves no turn for a timer. So another thread counts the seconds since the last call
 * began or ended, and has the inspector break in.
 */
const WATCHER = `
  const { progress, seconds } = require("node:worker_threads").workerData;
  let [last, waited] = [0, 0];
  setInterval(() => {
    const [calls, pending] = progress;
    [last, waited] = [calls, calls === last && pending > 0 ? waited + 1 : 0];
    if (waited < seconds) return;
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: 'globalThis[Symbol.for("${ALARM}")]()' });
    session.disconnect();
  }, 1000);`;

const pending = new Set<{ readonly subject: string }>();
const progress = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

/** Ends the process once a watched call has taken that long. */
export function startWatchdog(seconds: number): void {
  Object.assign(globalThis, { [Symbol.for(ALARM)]: () => process.exit(1) });
  new Worker(WATCHER, { eval: true, execArgv: [], workerData: { progress, seconds } }).unref();
}

/** A sentence on the oldest call that has not ended. */
export function unfinishedRule(): string | undefined {
  const [call] = pending;
  return call && `${call.subject} did not finish. If it only needs longer, raise --rule-timeout.`;
}

export function watch<Value>(subject: string, job: () => Value): Value {
  const call = { subject };
  const note = (change: "add" | "delete"): void => {
    pending[change](call);
    progress.set([(progress[0] ?? 0) + 1, pending.size]);
  };
  note("add");
  let value: Value | undefined;
  try {
    return (value = job());
  } finally {
    const done = (): void => note("delete");
    if (typeof (value as Partial<Promise<unknown>> | undefined)?.then === "function")
      Promise.resolve(value).then(done, done);
    else done();
  }
}

export function watched(rule: Rule): Rule {
  const hooks = Object.entries(rule).filter(([, value]) => typeof value === "function") as [
    string,
    (...args: unknown[]) => unknown,
  ][];
  const subject = `The rule ${quote(rule.name)}`;
  return {
    ...rule,
    ...Object.fromEntries(
      hooks.map(([key, hook]) => [key, (...args: unknown[]) => watch(subject, () => hook.apply(rule, args))]),
    ),
  };
}
