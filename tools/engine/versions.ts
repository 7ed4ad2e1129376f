import { delimiter } from "node:path";
import { fromCondaForge, oldestCli } from "./cli";
import { installPack } from "./pack";
import { programPackages } from "./packages";
import { run } from "./shell";
import { currentToolchain, type Toolchain, toolchainFor } from "./toolchain";

// The two ends of the supported range.

const NODE_FOR_NEWEST_SDK = 22;

export async function oldestToolchain(): Promise<Toolchain> {
  return toolchainFor(await oldestCli());
}

/** The registry's newest SDK, under both the pack and the programs. */
export async function newestToolchain(): Promise<Toolchain> {
  const current = await currentToolchain();
  const node =
    parseInt(process.versions.node) >= NODE_FOR_NEWEST_SDK
      ? []
      : [await fromCondaForge(`nodejs=${NODE_FOR_NEWEST_SDK}`)];
  const path = [...node, current.path].join(delimiter);
  const env = { ...process.env, PATH: path };
  const sdk = (await run("npm", ["view", "@pulumi/pulumi", "version"])).trim();

  const useNewest = (cwd: string): Promise<string> =>
    run("npm", ["pkg", "set", `devDependencies.@pulumi/pulumi=${sdk}`], { cwd });
  return {
    ...current,
    path,
    packages: await programPackages(sdk, env),
    pack: await installPack(useNewest, env),
  };
}
