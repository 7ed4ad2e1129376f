import { quote } from "../../core/text";

/** What the command must know of the flags that it passes on. */
export interface PulumiFlags {
  /** Undefined if the flags leave it to Pulumi.yaml. */
  readonly refresh: boolean | undefined;
  readonly cwd: string | undefined;
  /** How many local packs they name without a config. Pulumi wants one for each pack, or for none. */
  readonly packsWithoutConfig: number;
  readonly showsSecrets?: boolean;
}

/** The spellings of Go's `ParseBool`. */
const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;
/** One item of a comma-separated list, which may be in quotes. */
const LIST_ITEM = /"(?:[^"]|"")*"|[^,]+/g;

/**
 * Gives the values of a flag. Pulumi also takes each from a variable, `PULUMI_OPTION_<NAME>`. `valueAlone` is the
 * value of a flag that never takes the next word.
 */
export function flagReader(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): (name: string, letter?: string, valueAlone?: string) => string[] {
  return (name, letter, valueAlone) => {
    // Flags of one letter can share a word, as in `-drs dev`.
    const rest = valueAlone === undefined ? "=?(.+)?" : "(?:=(.+)|[^=].*)?";
    const short = letter === undefined ? "" : `|-[dejr]*?${letter}${rest}`;
    const pattern = new RegExp(`^(?:--${name}(?:=(.*))?${short})$`, "s");
    const given = args.flatMap((arg, index) => {
      const match = pattern.exec(arg);
      return match === null ? [] : [match[1] ?? match[2] ?? valueAlone ?? args[index + 1] ?? ""];
    });
    return [env[`PULUMI_OPTION_${name.toUpperCase().replaceAll("-", "_")}`] ?? "", ...given].filter(Boolean);
  };
}

/** Throws if the flags cannot be passed on. */
export function readPulumiFlags(args: readonly string[], env: NodeJS.ProcessEnv): PulumiFlags {
  const valuesOf = flagReader(args, env);
  const countOf = (name: string): number =>
    valuesOf(name).flatMap((list) => list.match(LIST_ITEM) ?? []).length;

  if (valuesOf("event-log").length > 0)
    throw new Error("--event-log cannot be passed on, since clusterguard reads Pulumi's events itself.");
  const refresh = valuesOf("refresh", "r", "true").at(-1);
  if (refresh !== undefined && !TRUE.test(refresh) && !FALSE.test(refresh))
    throw new Error(`--refresh takes true or false, not ${quote(refresh)}.`);
  const [packs, configs] = [countOf("policy-pack"), countOf("policy-pack-config")];
  if (configs > 0 && configs !== packs)
    throw new Error(
      "Each --policy-pack-config needs a --policy-pack. clusterguard's own config goes in --config.",
    );

  return {
    refresh: refresh === undefined ? undefined : TRUE.test(refresh),
    cwd: valuesOf("cwd", "C").at(-1),
    packsWithoutConfig: packs - configs,
    ...(valuesOf("show-secrets", undefined, "true").length > 0 && { showsSecrets: true }),
  };
}

/** Pulumi splits the value of a list flag at its commas, unless it is quoted as in CSV. */
export function listItem(text: string): string {
  return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
