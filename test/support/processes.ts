import { setTimeout } from "node:timers/promises";

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function until(condition: () => boolean) {
  while (!condition()) await setTimeout(50);
}
