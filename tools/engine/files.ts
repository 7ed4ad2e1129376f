import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const CHECKOUT = resolve(__dirname, "../..");

export type Files = Readonly<Record<string, string>>;

export function writeFiles(folder: string, files: Files, mode?: number): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode });
  }
}

/** Writes a program that runs `command` with the arguments it is given. */
export function writeLauncher(folder: string, name: string, command: string): void {
  writeFiles(folder, { [name]: `#!/bin/sh\nexec ${command} "$@"\n` }, 0o755);
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

let scratch: string | undefined;
let scratchFolders = 0;

/** An empty folder outside the checkout, removed when the process ends. */
export function scratchFolder(): string {
  if (scratch === undefined) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "clusterguard-")));
    process.once("exit", () => rmSync(root, { recursive: true, force: true }));
    scratch = root;
  }
  const folder = join(scratch, String(++scratchFolders));
  mkdirSync(folder);
  return folder;
}
