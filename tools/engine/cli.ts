import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { coerce, SemVer } from "semver";
import { cached } from "./cache";
import { writeFiles } from "./files";
import { attempt, isInstalled, run } from "./shell";

export const CURRENT_CLI = "3.277.0";
export const OLDEST_CLI = "3.125.0";
const NODE_HOST = "pulumi-language-nodejs";

export interface Cli {
  /** The folder that holds `pulumi`. */
  readonly bin: string;
  /** Whether Pulumi's own language hosts are there too. */
  readonly hasHosts: boolean;
}

/** The `pulumi` on PATH if it is at least that version, else one built with Go, else a release from Pulumi. */
export async function currentCli(least = CURRENT_CLI): Promise<Cli> {
  const bin = folderOnPath("pulumi");
  if (bin !== undefined) {
    const env = { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true" };
    const version = coerce((await attempt(join(bin, "pulumi"), ["version"], { env })).stdout);
    // conda-forge's CLI comes without the language hosts.
    const hostsBeside = existsSync(join(realpathSync(join(bin, "pulumi")), "..", NODE_HOST));
    if (version !== null && version.compare(least) >= 0)
      return { bin, hasHosts: hostsBeside || folderOnPath(NODE_HOST) !== undefined };
  }
  return (await isInstalled("go", "version")) ? buildWithGo() : download(CURRENT_CLI);
}

function folderOnPath(program: string): string | undefined {
  return process.env.PATH?.split(delimiter).find((folder) => existsSync(join(folder, program)));
}

export async function oldestCli(): Promise<Cli> {
  if (!(await isInstalled("micromamba", "--version"))) return download(OLDEST_CLI);
  return { bin: await fromCondaForge(`pulumi-core=${OLDEST_CLI}`, "--no-deps"), hasHosts: false };
}

/** The `bin` folder of a conda-forge package. */
export async function fromCondaForge(spec: string, ...flags: string[]): Promise<string> {
  const folder = await cached({
    name: spec.replace("=", "-"),
    inputs: [spec, flags],
    notice: `Installing ${spec} from conda-forge.`,
    make: (draft) =>
      run("micromamba", [
        "create",
        "--yes",
        "--prefix",
        join(draft, "env"),
        "--override-channels",
        "--channel",
        "conda-forge",
        ...flags,
        spec,
      ]),
  });
  return join(folder, "env", "bin");
}

async function buildWithGo(): Promise<Cli> {
  const command = "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi";
  const stamp = `-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=v${CURRENT_CLI}`;
  const folder = await cached({
    name: "pulumi-built",
    inputs: CURRENT_CLI,
    notice: `Building Pulumi ${CURRENT_CLI} with Go, which takes 5 to 10 minutes on two cores.`,
    async make(cwd) {
      writeFiles(cwd, { "go.mod": "module engine\n" });
      await run("go", ["get", `${command}@v${CURRENT_CLI}`], { cwd });
      await run("go", ["build", "-buildvcs=false", "-o", "bin/pulumi", "-ldflags", stamp, command], { cwd });
    },
  });
  return { bin: join(folder, "bin"), hasHosts: false };
}

async function download(version: string): Promise<Cli> {
  const folder = await cached({
    name: "pulumi-release",
    inputs: version,
    notice: `Downloading Pulumi ${version}.`,
    async make(root) {
      const { PulumiCommand } = await import("@pulumi/pulumi/automation/index.js");
      await PulumiCommand.install({ version: new SemVer(version), root, skipVersionCheck: true });
    },
  });
  return { bin: join(folder, "bin"), hasHosts: true };
}
