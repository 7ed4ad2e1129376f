import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const CACHE = resolve(
  process.env.CLUSTERGUARD_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "clusterguard"),
);

export interface Recipe {
  readonly name: string;
  /** All that decides the result. A change here makes a new folder. */
  readonly inputs: unknown;
  /** What to tell someone who is waiting. */
  readonly notice?: string;
  make(folder: string): Promise<unknown>;
}

/** The folder that a recipe makes. It appears whole or not at all, so an interrupted set-up just starts again. */
export async function cached(recipe: Recipe): Promise<string> {
  const digest = createHash("sha256").update(JSON.stringify(recipe.inputs)).digest("hex");
  const folder = join(CACHE, `${recipe.name}-${digest.slice(0, 10)}`);
  if (existsSync(folder)) return folder;

  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  const started = Date.now();
  if (recipe.notice !== undefined)
    console.error(`${recipe.notice} This happens once, and is kept in ${CACHE}.`);
  const progress = setInterval(
    () => console.error(`  still working, ${Math.round((Date.now() - started) / 1000)} s`),
    30_000,
  );
  try {
    await recipe.make(draft);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    clearInterval(progress);
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
