import { dirname, join } from "node:path";
import { fromCondaForge } from "../engine/cli";
import { scratchFolder, writeFiles } from "../engine/files";
import { run } from "../engine/shell";
import { REAL_PROVIDERS } from "./catalogue";
import { download } from "./install";

const OPENTOFU = "opentofu=1.11.5";

export function installTofu(): Promise<string> {
  return fromCondaForge(OPENTOFU, "--no-deps");
}

/** Gives a function that runs OpenTofu in a folder. It takes the real providers from the cache, and asks no registry. */
export async function tofuIn(
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<(...args: string[]) => Promise<string>> {
  const [program, home] = [join(await installTofu(), "tofu"), scratchFolder()];
  const overrides: string[] = [];
  for (const provider of Object.values(REAL_PROVIDERS))
    overrides.push(`"hashicorp/${provider.upstream}" = ${JSON.stringify(dirname(await download(provider)))}`);
  writeFiles(home, { tofurc: `provider_installation {\n dev_overrides {\n${overrides.join("\n")}\n}\n}\n` });
  return (...args) =>
    run(program, args, { cwd, env: { ...env, HOME: home, TF_CLI_CONFIG_FILE: join(home, "tofurc") } });
}
