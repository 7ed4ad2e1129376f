import { parseJson } from "../../core/json";
import { LARGEST_STATE, TOO_LARGE } from "../../hosts/state/saved-state";
import { reasonOf } from "../failure";
import { runPulumi } from "../pulumi-process";
import { type Filters, mayBeChosen } from "./filters";
import type { Source } from "./source";

/** The chosen stacks of the current backend. Neither listing nor exporting takes a lock or needs a passphrase. */
export async function backendStacks(filters: Filters, showsSecrets: boolean): Promise<Source[]> {
  // Pulumi takes one tag at a time.
  const lists = await Promise.all((filters.tag ?? [undefined]).map((tag) => list(filters.organization, tag)));
  const names = [...(lists[0] ?? [])].filter(
    (name) => lists.every((each) => each.has(name)) && mayBeChosen(name, filters),
  );
  const keepsName = new Set(names.map((name) => name.split("/").at(-3))).size > 1;
  return names.map((name) => ({
    name: keepsName ? name : name.split("/").slice(-2).join("/"),
    keepsName,
    file: null,
    read: () => pulumi(["stack", "export", `--stack=${name}`, ...(showsSecrets ? ["--show-secrets"] : [])]),
  }));
}

async function list(organization: string | undefined, tag: string | undefined): Promise<Set<string>> {
  const flags = [organization && `--organization=${organization}`, tag && `--tag=${tag}`].flatMap(
    (flag) => flag || [],
  );
  try {
    const stacks = parseJson(
      String(await pulumi(["stack", "ls", "--all", "--json", "--fully-qualify-stack-names", ...flags])),
    );
    if (!Array.isArray(stacks)) throw new Error("Pulumi did not print a list.");
    return new Set((stacks as { name: string }[]).map(({ name }) => name));
  } catch (cause) {
    throw new Error(
      `The stacks could not be listed. ${reasonOf(cause)} To audit without Pulumi, name files or folders.`,
      { cause },
    );
  }
}

/** What it prints may hold secrets, so that stays in memory and out of every error. */
async function pulumi(args: readonly string[]): Promise<Buffer> {
  // Otherwise every export may ask for Pulumi's newest version.
  const { stdout, stderr, exitCode } = await runPulumi(
    args,
    { PULUMI_SKIP_UPDATE_CHECK: "true" },
    LARGEST_STATE,
  );
  if (stdout === undefined) throw new Error(TOO_LARGE);
  if (exitCode === 0) return stdout;
  throw new Error(
    stderr.trim() === ""
      ? `Pulumi ended with ${exitCode ?? "a signal"}.`
      : `Pulumi says: ${stderr.trim().replace(/^error: /, "")}`,
  );
}
