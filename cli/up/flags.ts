import { flagReader } from "../preview/pulumi-flags";
import { runPulumi } from "../pulumi-process";

const OURS = "It is a flag of clusterguard's, so write it before --.";
const NO_PLANS =
  "An update plan fails healthy updates half way, and the command judges a preview of its own.";

/** By flag: its letter, whether it takes a value, and why it cannot be passed on. */
const REFUSED: Readonly<
  Record<string, readonly [letter: string | undefined, takesValue: boolean, why: string]>
> = {
  yes: ["y", false, OURS],
  "skip-preview": ["f", false, "The command judges the preview, and the update after it runs no second one."],
  config: [
    "c",
    true,
    "It would write to the stack's file even if the update is blocked. Run `pulumi config set` first.",
  ],
  plan: [undefined, true, NO_PLANS],
  "save-plan": [undefined, true, NO_PLANS],
  strict: [undefined, false, NO_PLANS],
  "import-file": [undefined, true, "Only a preview takes it."],
  "secrets-provider": [undefined, true, "Only an update takes it."],
  remote: [undefined, false, "The update would run somewhere else than the preview."],
};

/** It changes nothing that is planned, and a preview does not take it. */
const UPDATE_ONLY = /^--continue-on-error(=|$)/;

export interface UpFlags {
  /** For the preview and the update. */
  readonly shared: readonly string[];
  readonly updateOnly: readonly string[];
  /** Those that choose the stack, for any command. */
  readonly place: readonly string[];
  /** Those that a refresh needs as well. */
  readonly reading: readonly string[];
}

/** Throws for a flag with which the update would not be the one that was judged. */
export async function readUpFlags(args: readonly string[]): Promise<UpFlags> {
  refuseFlags(args, process.env);
  const valuesOf = flagReader(args, process.env);
  const given = (name: string, letter?: string, alone?: string): string[] =>
    valuesOf(name, letter, alone).map((value) => `--${name}=${value}`);
  const [cwd, named] = [given("cwd", "C"), given("stack", "s")];
  const stack = named.length > 0 ? named : await selectedStack(cwd);
  return {
    shared: [...args.filter((arg) => !UPDATE_ONLY.test(arg)), ...(named.length > 0 ? [] : stack)],
    updateOnly: args.filter((arg) => UPDATE_ONLY.test(arg)),
    place: [...cwd, ...stack],
    reading: [...given("config-file"), ...given("override-env"), ...given("run-program", undefined, "true")],
  };
}

export function refuseFlags(args: readonly string[], env: NodeJS.ProcessEnv): void {
  const valuesOf = flagReader(args, env);
  for (const [name, [letter, takesValue, why]] of Object.entries(REFUSED))
    if (valuesOf(name, letter, takesValue ? undefined : "true").length > 0)
      throw new Error(`--${name} cannot be passed on to Pulumi. ${why}`);
}

/** Another terminal may select another stack while the question waits. If none is selected, the preview says so. */
async function selectedStack(cwd: readonly string[]): Promise<string[]> {
  const { exitCode, stdout } = await runPulumi(
    ["stack", "--show-name", "--fully-qualify-stack-names", ...cwd],
    {},
    Infinity,
  );
  return exitCode === 0 ? [`--stack=${stdout?.toString().trim()}`] : [];
}
