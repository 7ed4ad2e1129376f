import { devDependencies } from "../../package.json";
import { cached } from "./cache";
import { writeFiles } from "./files";
import { run } from "./shell";

export const PINNED_SDK = devDependencies["@pulumi/pulumi"];

/** The release of @pulumi/eks that replaces zeros, one that does not, and one whose CNI is a dynamic provider. */
export type EksVersion = "0.36.0" | "0.40.0" | "0.19.5";

type Versions = Readonly<Record<string, string>>;

/** A folder with these npm packages. Each is used in the one version given, whatever the others ask for. */
export function installPackages(name: string, dependencies: Versions, env = process.env): Promise<string> {
  const manifest = { private: true, dependencies, overrides: dependencies };
  return cached({
    name,
    inputs: manifest,
    notice: `Installing ${Object.keys(dependencies).join(", ")}.`,
    async make(folder) {
      writeFiles(folder, { "package.json": JSON.stringify(manifest) });
      // Old provider SDKs download their plugins from install scripts.
      await run("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder, env });
    },
  });
}

function withEks(sdk: string, versions: EksVersion[]): Versions {
  return {
    "@pulumi/pulumi": sdk,
    "@pulumi/aws": "4.31.0",
    "@pulumi/kubernetes": "3.30.2",
    ...Object.fromEntries(versions.map((version) => [`eks-${version}`, `npm:@pulumi/eks@${version}`])),
  };
}

/** What test programs import. */
export function programPackages(sdk: string, env?: NodeJS.ProcessEnv): Promise<string> {
  return installPackages(
    "programs",
    { ...withEks(sdk, ["0.36.0", "0.40.0", "0.19.5"]), "@pulumi/gcp": "10.1.0" },
    env,
  );
}

/** eks as a plugin, on an SDK from before components showed their inputs to the engine. */
export function eksPluginPackages(): Promise<string> {
  return installPackages("eks-plugin", withEks("3.20.0", ["0.36.0", "0.40.0"]));
}
