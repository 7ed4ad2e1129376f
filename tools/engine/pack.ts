import { cpSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder } from "./files";
import { run } from "./shell";

const NOT_SOURCE = /^(\.git|\.stryker-tmp|node_modules|dist|reports)$/;

/** A copy of the working tree, as a clone would have it. Packing builds, which must not disturb the checkout. */
export function copyOfSources(): string {
  const folder = join(scratchFolder(), "clusterguard");
  cpSync(CHECKOUT, folder, {
    recursive: true,
    filter: (file) => !NOT_SOURCE.test(file.slice(CHECKOUT.length + 1)),
  });
  return folder;
}

/** The same after `npm install`. */
export function installedCopy(): string {
  const folder = copyOfSources();
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  cpSync(join(CHECKOUT, "dist"), join(folder, "dist"), { recursive: true });
  return folder;
}

/** The same without the entry point's source, so that packing takes the checkout's build and makes no other. */
export function builtCopy(): string {
  const folder = installedCopy();
  rmSync(join(folder, "index.ts"));
  return folder;
}

let tarball: Promise<string> | undefined;

/** The path of the tarball from `npm pack`. */
export function packTarball(): Promise<string> {
  return (tarball ??= pack());
}

async function pack(): Promise<string> {
  const cwd = builtCopy();
  // Like `pulumi policy publish`, this takes all that npm prints as the file's name.
  const file = join(
    cwd,
    (await run("npm", ["pack", "--loglevel=error"], { cwd, env: ownNpmSettings() })).trim(),
  );
  if (!existsSync(file)) throw new Error(`npm pack printed more than a file name: ${file}`);
  return file;
}

/** The pack as a runner has it: the tarball, unpacked and installed without development tools. */
export async function installPack(
  prepare?: (folder: string) => Promise<unknown>,
  env = process.env,
): Promise<string> {
  const cwd = scratchFolder();
  await run("tar", ["-xzf", await packTarball(), "--strip-components=1"], { cwd });
  await prepare?.(cwd);
  await run("npm", ["install", "--omit=dev", "--engine-strict", "--prefer-offline"], { cwd, env });
  return cwd;
}

/** `npm run` passes the checkout's settings on, which would hide their absence from the copy. */
function ownNpmSettings(): NodeJS.ProcessEnv {
  return { ...process.env, npm_config_foreground_scripts: undefined, npm_config_loglevel: undefined };
}
