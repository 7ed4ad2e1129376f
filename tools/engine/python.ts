import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cached } from "./cache";
import { currentCli, fromCondaForge, OLDEST_CLI } from "./cli";
import { run } from "./shell";

/** The eks and aws SDKs of that time import pkg_resources, which later releases of setuptools lack. */
const PACKAGES = [
  "pulumi==3.272.0",
  "pulumi-eks==0.36.0",
  "pulumi-aws==4.31.0",
  "pulumi-kubernetes==3.30.2",
  "setuptools==65.5.0",
];

/** The variables that let the toolchain at `path` run Python programs. */
export async function pythonEnvironment(path: string): Promise<NodeJS.ProcessEnv> {
  const packages = await cached({
    name: "python-packages",
    inputs: [PACKAGES, await run("python3", ["--version"])],
    notice: `Installing ${PACKAGES.join(", ")} with pip.`,
    // Those SDKs download their plugins while they install, if they find a `pulumi`.
    make: (folder) =>
      run("python3", ["-m", "pip", "install", "--target", folder, ...PACKAGES], {
        env: { ...process.env, PATH: withoutPulumi(process.env.PATH ?? "") },
      }),
  });
  const hosts = (await currentCli()).hasHosts
    ? []
    : [await fromCondaForge(`pulumi-sdk-python=${OLDEST_CLI}`, "--no-deps")];
  return {
    PATH: [path, ...hosts].join(delimiter),
    PYTHONPATH: packages,
    PULUMI_PYTHON_CMD: "python3",
    PYTHONWARNINGS: "ignore",
  };
}

function withoutPulumi(path: string): string {
  return path
    .split(delimiter)
    .filter((folder) => !existsSync(join(folder, "pulumi")))
    .join(delimiter);
}
