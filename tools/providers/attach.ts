import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { realProviders } from "./install";

/** The google provider remembers the pools that it has read for half a minute, so each run needs a new one. */
const REUSABLE = ["aws", "azure"];

export interface Attached {
  /** A value for `PULUMI_DEBUG_PROVIDERS`, by which the engine takes a provider that is already running. */
  readonly ports: string;
  stop(): void;
}

/** Starts those of these providers that can serve one run after another. Starting is most of what a run costs. */
export async function attach(names: readonly string[], env: NodeJS.ProcessEnv): Promise<Attached> {
  const folders = await realProviders();
  const started = names
    .filter((name) => REUSABLE.includes(name))
    .map((name) => {
      const program = join(folders[name] ?? "", `pulumi-resource-${name}`);
      // In a group of its own, so that the Terraform provider behind it ends with it.
      const child = spawn(program, [], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
      return { child, port: once(child.stdout, "data").then(([port]) => `${name}:${String(port).trim()}`) };
    });
  const stop = (): void => {
    for (const { child } of started.splice(0))
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
  };
  process.once("exit", stop);
  return { ports: (await Promise.all(started.map(({ port }) => port))).join(), stop };
}
