import { chmodSync, copyFileSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cached } from "./cache";
import { type Cli, currentCli } from "./cli";
import { CHECKOUT, shellWord, writeFiles, writeLauncher } from "./files";
import { eksPluginPackages, PINNED_SDK, programPackages } from "./packages";

/** All that it takes to run Pulumi with no cloud and no login. */
export interface Toolchain {
  /** A value for PATH. */
  readonly path: string;
  /** The folder that holds the stand-in and eks providers, each in a folder of its own. */
  readonly providers: string;
  /** The folder whose `node_modules` test programs import from. */
  readonly packages: string;
  /** The policy pack to test. */
  readonly pack: string;
}

export const STAND_INS = [
  "aws",
  "gcp",
  "aws-native",
  "azure-native",
  "digitalocean",
  "linode",
  "scaleway",
  "kubernetes",
  "command",
  "docker",
  "docker-build",
  "module",
];

let current: Promise<Toolchain> | undefined;

export function currentToolchain(): Promise<Toolchain> {
  return (current ??= currentCli().then(toolchainFor));
}

export async function toolchainFor(cli: Cli): Promise<Toolchain> {
  const [packages, eksPackages] = await Promise.all([programPackages(PINNED_SDK), eksPluginPackages()]);
  const plugins = await installPlugins(cli, packages, eksPackages);
  return {
    path: [cli.hasHosts ? cli.bin : join(plugins, "bin"), join(plugins, "stubs"), process.env.PATH].join(
      delimiter,
    ),
    providers: join(plugins, "providers"),
    packages,
    pack: CHECKOUT,
  };
}

async function installPlugins(cli: Cli, packages: string, eksPackages: string): Promise<string> {
  const folder = join(__dirname, "plugins");
  const sources = readdirSync(folder).map((name) => ({
    name,
    text: readFileSync(join(folder, name), "utf8"),
  }));

  return cached({
    name: "plugins",
    inputs: [cli, packages, eksPackages, sources, readFileSync(__filename, "utf8")],
    async make(draft) {
      const { default: ts } = await import("typescript");
      for (const { name, text } of sources) {
        const code = ts.transpile(text, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
        writeFiles(draft, { [name.replace(/\.ts$/, ".js")]: code });
      }
      symlinkSync(join(packages, "node_modules"), join(draft, "node_modules"));
      if (!cli.hasHosts) addThinHost(cli, join(draft, "bin"));
      addProviders(join(draft, "providers"), eksPackages);
      // eks looks for these programs before it does anything.
      for (const name of ["aws", "kubectl"]) writeLauncher(join(draft, "stubs"), name, "true");
    },
  });
}

/** The CLI takes the plugins that lie beside it as its own, so it is copied in with them. */
function addThinHost(cli: Cli, bin: string): void {
  const sdkEntry = (name: string): string =>
    `node --require "$(dirname "$0")/../lazy-sdk.js" "$(node -p 'require.resolve("@pulumi/pulumi/cmd/${name}")')"`;
  writeLauncher(bin, "pulumi-language-nodejs", 'node "$(dirname "$0")/../language-host.js"');
  writeLauncher(bin, "pulumi-resource-pulumi-nodejs", sdkEntry("dynamic-provider"));
  writeLauncher(bin, "pulumi-analyzer-policy", sdkEntry("run-policy-pack"));
  copyFileSync(join(cli.bin, "pulumi"), join(bin, "pulumi"));
  chmodSync(join(bin, "pulumi"), 0o755);
}

function addProviders(providers: string, eksPackages: string): void {
  for (const name of STAND_INS) {
    // It only tells the engine where the stand-in listens, and ends when the engine does.
    const script = '#!/bin/sh\necho "$STAND_IN_PORT"\nexec cat\n';
    writeFiles(join(providers, name), { [`pulumi-resource-${name}`]: script }, 0o755);
  }
  for (const version of ["0.36.0", "0.40.0"]) {
    const entry = join(eksPackages, "node_modules", `eks-${version}`, "cmd", "provider");
    // The npm package has the plugin's code, but not the schema that it loads.
    writeFiles(entry, { "schema.json": "{}" });
    writeLauncher(join(providers, `eks-${version}`), "pulumi-resource-eks", `node ${shellWord(entry)}`);
  }
}
