import { lstatSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { dependencies } from "../package.json";
import { scratchFolder, writeFiles } from "../tools/engine/files";
import { installPack } from "../tools/engine/pack";
import { installPackages, PINNED_SDK } from "../tools/engine/packages";
import { printHeader, printRow } from "./statistics";

export type Packs = Readonly<Record<"clusterguard" | "empty" | "awsguard", string>>;

const SDKS = {
  "@pulumi/policy": dependencies["@pulumi/policy"],
  "@pulumi/pulumi": PINNED_SDK,
};

/** AWSGuard's policies that call AWS while they validate. */
const CALLING_AWS = ["acmCertificateExpiration", "iamAccessKeysRotated", "iamMfaEnabledForConsoleAccess"];

/** All on the same two SDKs, each installed as a runner would have it. */
export async function installPacks(): Promise<Packs> {
  const awsGuardLevels = {
    all: "advisory",
    ...Object.fromEntries(CALLING_AWS.map((name) => [name, "disabled"])),
  };
  const clusterguard = await installPack();
  return {
    clusterguard,
    empty: packOf(
      await installPackages("sdks", SDKS),
      'new (require("@pulumi/policy").PolicyPack)("empty", { policies: [] });',
    ),
    awsguard: packOf(
      await installPackages("awsguard", { ...SDKS, "@pulumi/awsguard": "0.3.1" }),
      `new (require("@pulumi/awsguard").AwsGuard)(${JSON.stringify(awsGuardLevels)});`,
    ),
  };
}

function packOf(packages: string, source: string): string {
  const folder = scratchFolder();
  writeFiles(folder, {
    "PulumiPolicy.yaml": "runtime: nodejs",
    "package.json": '{"version": "1.0.0"}',
    "index.js": source,
  });
  symlinkSync(join(packages, "node_modules"), join(folder, "node_modules"));
  return folder;
}

function bytesIn(path: string): number {
  const stats = lstatSync(path);
  return stats.isDirectory()
    ? readdirSync(path).reduce((sum, name) => sum + bytesIn(join(path, name)), 0)
    : stats.size;
}

export function printInstallSizes(packs: Packs): void {
  const [sdks, awsguard] = [
    bytesIn(`${packs.empty}/node_modules/`),
    bytesIn(`${packs.awsguard}/node_modules/`),
  ];
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  printHeader("Install size, in MB of files", "The two SDKs", "clusterguard adds", "AWSGuard adds");
  printRow(megabytes(sdks), megabytes(bytesIn(packs.clusterguard) - sdks), megabytes(awsguard - sdks));
}
