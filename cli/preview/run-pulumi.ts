import { constants } from "node:buffer";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { PolicyConfig } from "../../core/config";
import { type Digest, DIGEST_FLAGS } from "../../hosts/preview/digest";
import { type Ending, runPulumi } from "../pulumi-process";
import type { ReportedFinding } from "../result";
import type { RulesOptions } from "../rules-file";
import { whileShowing } from "../terminal";
import { progressIn, readEventLog } from "./event-log";
import { type PackLog, readPackLog, VARIABLES } from "./pack-log";
import { listItem, type PulumiFlags } from "./pulumi-flags";
import { digestIn } from "./pulumi-output";

export interface Request extends RulesOptions, Pick<PulumiFlags, "packsWithoutConfig" | "showsSecrets"> {
  /** The user's flags for Pulumi. */
  readonly args: readonly string[];
  readonly config: PolicyConfig;
  readonly refresh: boolean;
  readonly projectFolder: string | undefined;
}

export interface Preview extends Ending {
  readonly digest: Digest | undefined;
  readonly packLog: PackLog;
  readonly events: readonly ReportedFinding[];
}

/** Without the first there is no --event-log, and with the second there is no digest. */
export const FOR_EVENT_LOG = {
  PULUMI_DEBUG_COMMANDS: "true",
  PULUMI_ENABLE_STREAMING_JSON_PREVIEW: undefined,
};

/** The logs can hold secrets, so their folder is private and short-lived. */
export async function inPrivateFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "clusterguard-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", remove);
  try {
    return await work(folder);
  } finally {
    remove();
    process.off("exit", remove);
  }
}

/** Runs one `pulumi preview` with the pack. */
export function runPreview(request: Request): Promise<Preview> {
  return inPrivateFolder(async (folder) => {
    const [eventLog, packLog] = [join(folder, "events.jsonl"), join(folder, "pack.jsonl")];
    // The steps would hold secrets with no mark on them.
    const masking = request.showsSecrets ? ["--show-secrets=false"] : [];
    const args = [
      "preview",
      ...flagsOf(request, folder),
      ...DIGEST_FLAGS,
      ...masking,
      "--event-log",
      eventLog,
    ];
    const env = { ...environmentOf(request), ...FOR_EVENT_LOG, [VARIABLES.log]: packLog };
    const progress = progressIn(eventLog);
    const { stdout, ...ending } = await whileShowing(
      request.refresh ? "Pulumi is reading the cloud and previewing" : "Pulumi is previewing",
      runPulumi(args, env, constants.MAX_STRING_LENGTH),
      () => `Pulumi is ${progress()}`,
    );
    if (stdout === undefined)
      throw new Error("The preview is more than 512 MB as JSON, which is the most that Node can read.");
    const digest = digestIn(stdout);
    return {
      ...ending,
      digest,
      packLog: await readPackLog(packLog, digest?.config),
      events: await readEventLog(eventLog),
    };
  });
}

/** Those that a preview and an update share. Ours come after the user's, since the last of two flags counts. */
export function flagsOf({ args, packsWithoutConfig, refresh, config }: Request, folder: string): string[] {
  // Pulumi gets a copy of what the command has read, which may have been a pipe or have had comments.
  const [ours, none] = [join(folder, "config.json"), join(folder, "no-config.json")];
  writeFileSync(ours, JSON.stringify(config.written));
  writeFileSync(none, "{}");
  const configs = [...Array<string>(packsWithoutConfig).fill(none), ours];
  return [
    ...args,
    `--refresh=${refresh}`,
    `--policy-pack=${listItem(join(__dirname, "pack"))}`,
    `--policy-pack-config=${configs.map(listItem).join(",")}`,
  ];
}

export function environmentOf({ rules, ruleTimeout, projectFolder }: Request): NodeJS.ProcessEnv {
  return {
    // The pack's one hint of where the project is, which `-C` would make wrong.
    PWD: projectFolder ?? process.env.PWD,
    [VARIABLES.log]: undefined,
    [VARIABLES.rules]: rules && resolve(rules),
    [VARIABLES.ruleTimeout]: ruleTimeout?.toString(),
  };
}
