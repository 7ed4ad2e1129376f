import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { camelCase } from "../../core/spelling";
import { cached } from "../engine/cache";
import { fromCondaForge } from "../engine/cli";
import { scratchFolder, shellWord, writeFiles, writeLauncher } from "../engine/files";
import { isInstalled, run } from "../engine/shell";
import { REAL_PROVIDERS, type RealProvider } from "./catalogue";

/** Each program that the tests need, with the argument that prints its version. */
const NEEDED = { micromamba: "--version", go: "version", openssl: "version" };

let plugins: Promise<Record<string, string>> | undefined;

/** The folder of each real provider's plugin, by the provider's name in Pulumi. */
export function realProviders(): Promise<Record<string, string>> {
  return (plugins ??= install(REAL_PROVIDERS));
}

/** The same under the names and tokens that `pulumi package add terraform-provider` gives them. */
export function bridgedProviders(): Promise<Record<string, string>> {
  const providers = Object.values(REAL_PROVIDERS).map((provider) => {
    const tokens = Object.keys(provider.tokens).map((type) => [type, bridgedToken(type)]);
    return [
      provider.upstream,
      { ...provider, tokens: Object.fromEntries(tokens) as RealProvider["tokens"] },
    ] as const;
  });
  return install(Object.fromEntries(providers));
}

export function bridgedToken(type: string): string {
  const [name, rest = ""] = type.split(/_(.*)/);
  return `${name}:index/${camelCase(rest)}:${camelCase(`_${rest}`)}`;
}

async function install(providers: Record<string, RealProvider>): Promise<Record<string, string>> {
  await requirePrograms();
  const bridge = await buildBridge();
  const folders: Record<string, string> = {};
  for (const [name, provider] of Object.entries(providers)) {
    const plugin = JSON.stringify({ name, binary: await download(provider), tokens: provider.tokens });
    const folder = scratchFolder();
    writeLauncher(
      folder,
      `pulumi-resource-${name}`,
      `env BRIDGED_PLUGIN=${shellWord(plugin)} ${shellWord(bridge)}`,
    );
    folders[name] = folder;
  }
  return folders;
}

async function requirePrograms(): Promise<void> {
  const missing: string[] = [];
  for (const [program, argument] of Object.entries(NEEDED))
    if (!(await isInstalled(program, argument))) missing.push(program);
  if (missing.length > 0)
    throw new Error(`The provider tests need these programs on PATH: ${missing.join(", ")}.`);
}

/** The provider's program. */
export async function download({ upstream, version }: RealProvider): Promise<string> {
  const name = `terraform-provider-${upstream}`;
  const root = join(await fromCondaForge(`${name}=${version}`, "--no-deps"), "..", "plugins");
  const binary = readdirSync(root, { recursive: true, encoding: "utf8" }).find((file) =>
    file.endsWith(`${name}_v${version}`),
  );
  if (binary === undefined) throw new Error(`${root} holds no ${name} ${version}.`);
  return join(root, binary);
}

async function buildBridge(): Promise<string> {
  const sources = Object.fromEntries(
    ["go.mod", "main.go"].map((name) => [name, readFileSync(join(__dirname, "bridge", name), "utf8")]),
  );
  const folder = await cached({
    name: "bridge",
    inputs: sources,
    notice: "Building Pulumi's Terraform bridge with Go, which takes about 10 minutes on two cores.",
    async make(cwd) {
      writeFiles(cwd, sources);
      await run("go", ["build", "-mod=mod", "-buildvcs=false", "-ldflags=-s -w", "-o", "bridge", "."], {
        cwd,
      });
    },
  });
  return join(folder, "bridge");
}
