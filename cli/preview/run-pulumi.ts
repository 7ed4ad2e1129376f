import { constants } from "node:buffer";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { PolicyConfig } from "../../core/config";
import { type Digest, DIGEST_FLAGS } from "../../hosts/preview/digest";
import { type Ending, runPulumi } from "../pulumi-process";
import type { ReportedFinding } from "../result";
import type { RulesOptions } from "../rules-file";
import { readEventLog } from "./event-log";
import { type PackLog, readPackLog, VARIABLES } from "./pack-log";
import { listItem, type PulumiFlags } from "./pulumi-flags";
import { digestIn } from "./pulumi-output";

export interface Request extends RulesOptions, Pick<PulumiFlags, "packsWithoutConfig" | "showsSecrets"> {
  /** The user's flags for `pulumi preview`. */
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

/** Runs one `pulumi preview` with the pack. The logs can hold secrets, so their folder is private and short-lived. */
export async function runPreview(request: Request): Promise<Preview> {
  const folder = mkdtempSync(join(tmpdir(), "clusterguard-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", remove);
  try {
    const [eventLog, packLog] = [join(folder, "events.jsonl"), join(folder, "pack.jsonl")];
    const args = [...argumentsOf(request, folder), "--event-log", eventLog];
    const { stdout, ...ending } = await runPulumi(
      args,
      environmentOf(request, packLog),
      constants.MAX_STRING_LENGTH,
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
  } finally {
    remove();
  }
}

/** Ours come after the user's, since the last of two flags counts. */
function argumentsOf(
  { args, packsWithoutConfig, showsSecrets, refresh, config }: Request,
  folder: string,
): string[] {
  // Pulumi gets a copy of what the command has read, which may have been a pipe or have had comments.
  const [ours, none] = [join(folder, "config.json"), join(folder, "no-config.json")];
  writeFileSync(ours, JSON.stringify(config.written));
  writeFileSync(none, "{}");
  const configs = [...Array<string>(packsWithoutConfig).fill(none), ours];
  return [
    "preview",
    ...args,
    ...DIGEST_FLAGS,
    // The steps would hold secrets with no mark on them.
    ...(showsSecrets ? ["--show-secrets=false"] : []),
    `--refresh=${refresh}`,
    `--policy-pack=${listItem(join(__dirname, "pack"))}`,
    `--policy-pack-config=${configs.map(listItem).join(",")}`,
  ];
}

function environmentOf({ rules, ruleTimeout, projectFolder }: Request, packLog: string): NodeJS.ProcessEnv {
  return {
    // Without the first there is no --event-log, and with the second there is no digest.
    PULUMI_DEBUG_COMMANDS: "true",
    PULUMI_ENABLE_STREAMING_JSON_PREVIEW: undefined,
    // The pack's one hint of where the project is, which `-C` would make wrong.
    PWD: projectFolder ?? process.env.PWD,
    [VARIABLES.log]: packLog,
    [VARIABLES.rules]: rules && resolve(rules),
    [VARIABLES.ruleTimeout]: ruleTimeout?.toString(),
  };
}
