import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { projectFile, projectFolder } from "../hosts/project-folder";
import { readSettings } from "../hosts/project-settings";

export interface Project {
  /** As the shell names it, which is how a program comes to hold it. */
  readonly folder: string;
  /** Its Pulumi.yaml, with every link followed. */
  readonly file: string;
}

/** The project that Pulumi will find, from here or from the folder of its `-C`. */
export function findProject(cwd = "."): Project | undefined {
  const start = resolve(cwd);
  if (!existsSync(start)) return undefined;
  const file = projectFile(realpathSync(start));
  if (file === undefined) return undefined;
  const real = dirname(file);
  const named = projectFolder(resolve(process.env.PWD ?? "", cwd));
  return { folder: named !== undefined && realpathSync(named) === real ? named : real, file };
}

/** Whether a plain `pulumi up` refreshes. */
export function alwaysRefreshes({ file }: Project): boolean {
  const { options } = readSettings(file) as { options?: { refresh?: unknown } };
  return options?.refresh === "always";
}
