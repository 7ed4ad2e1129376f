import type { HeldString } from "./contents";

// A program may write a few variables for a command that it runs. A copy has those that nobody would write.

/** Set by a shell, by Windows, by a CI system or by Pulumi's language host. */
const OF_A_SESSION =
  /^(_|SHLVL|PWD|OLDPWD|HOSTNAME|LOGNAME|LS_COLORS|SSH_AUTH_SOCK|XDG_SESSION_ID|COMPUTERNAME|PATHEXT|PROCESSOR_ARCHITECTURE|GITHUB_RUN_ID|CI_JOB_ID|PULUMI_(CONFIG|CONFIG_SECRET_KEYS|NODEJS_\w+))$/;
const USUAL = /^(HOME|USER|SHELL|LANG|TERM|TMPDIR|TEMP|USERNAME|USERPROFILE|APPDATA|SystemRoot|CI)$/;

const FEWEST_VARIABLES = 8;
/** More than `HOME`, `USER`, `SHELL`, `LANG` and `TERM` give. A variable of a session counts twice. */
const ENOUGH_EVIDENCE = 6;

/** The owners of those strings that are a copy of a process's whole environment. */
export function environmentCopies(strings: readonly HeldString[]): Set<unknown> {
  const candidates = new Map<unknown, { variables: number; evidence: number }>();
  for (const { owner, key } of strings) {
    if (owner !== undefined && (key === "PATH" || key === "Path"))
      candidates.set(owner, { variables: 0, evidence: 0 });
  }
  for (const { owner, key } of candidates.size > 0 ? strings : []) {
    const tally = candidates.get(owner);
    if (tally === undefined || key === "") continue;
    tally.variables++;
    tally.evidence += OF_A_SESSION.test(key) ? 2 : Number(USUAL.test(key));
  }
  const copies = [...candidates].filter(
    ([, { variables, evidence }]) => variables >= FEWEST_VARIABLES && evidence >= ENOUGH_EVIDENCE,
  );
  return new Set(copies.map(([owner]) => owner));
}
