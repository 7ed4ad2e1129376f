import { daysUntil, isDay } from "./days";
import type { Exemption, Scope } from "./exemptions";
import { isObject, type Json, parseJson } from "./json";
import { misspelt } from "./nearest";
import type { Environment } from "./reader";
import { counted, listOf, quote } from "./text";

/** The key of a stack's config under which it exempts itself. */
export const TEAM_KEY = "clusterguard:exemptions";
export const EXEMPTIONS_POLICY = "exemptions-current";

export interface TeamExemption extends Exemption {
  readonly policy: string;
  readonly expires: string;
}

/** An entry that exempts nothing, with what it seems to be meant for. No policy means any. */
export interface RefusedEntry extends Scope {
  readonly policy?: string;
  /** A sentence for the findings that it would have covered. */
  readonly why: string;
}

export interface TeamEntries {
  /** The expired ones too. */
  readonly allowed: readonly TeamExemption[];
  readonly refused: readonly RefusedEntry[];
}

const REQUIRED = ["policy", "resource", "reason", "expires"];
const KEYS = [...REQUIRED, "project", "stack", "messageId", "maxNodesLost"];
const ONE_POLICY = /^(?!all$)[\w.-]+$/;

/**
 * The exemptions that a stack gives itself.
 *
 * @param teamDays How long the organisation lets one last. At 0 it allows none.
 * @param policies The names that the run knows. An entry may name another, which only the command runs.
 */
export function teamEntries(
  { stackConfig, now }: Environment,
  teamDays: number,
  policies: readonly string[],
): TeamEntries {
  const list = parseJson(stackConfig[TEAM_KEY] ?? "[]");
  const allowed: TeamExemption[] = [];
  const refused: RefusedEntry[] = [];
  for (const [index, item] of (Array.isArray(list) ? list : [list]).entries()) {
    const entry = entryOf(item);
    const flaw =
      teamDays === 0
        ? "your organisation does not let a stack exempt itself"
        : !Array.isArray(list)
          ? "it is not a list"
          : (flawInForm(entry, policies) ?? flawInLength(entry.expires as string, teamDays, now));
    const key = Array.isArray(list) ? `${TEAM_KEY}[${index}]` : TEAM_KEY;
    if (flaw === undefined) allowed.push(entry as unknown as TeamExemption);
    else
      refused.push({ ...aimOf(entry, policies), why: `The stack's ${key} exempts nothing, since ${flaw}.` });
  }
  return { allowed, refused };
}

/** Pulumi reads a YAML date without quotes as a time, and passes it on as that day's midnight. */
function entryOf(item: unknown): Json {
  const entry = isObject(item) ? item : {};
  const { expires } = entry;
  return typeof expires === "string"
    ? { ...entry, expires: expires.replace(/ 00:00:00 \+0000 UTC$/, "") }
    : entry;
}

function flawInForm(entry: Json, policies: readonly string[]): string | undefined {
  const unknown = Object.keys(entry).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) return `it has the key ${quote(unknown)}, and takes ${listOf(REQUIRED)}`;
  const missing = REQUIRED.filter((key) => isBlank(entry[key]));
  if (missing.length > 0) return `it lacks ${listOf(missing)}`;
  if (!isDay(entry.expires)) return "its expires is not a day written YYYY-MM-DD";
  const { maxNodesLost = 0, ...texts } = entry;
  if (!Number.isInteger(maxNodesLost) || Number(maxNodesLost) < 0)
    return "its maxNodesLost is not a whole number";
  const notText = Object.keys(texts).find((key) => typeof texts[key] !== "string");
  if (notText !== undefined) return `its ${notText} is not text`;

  const policy = entry.policy as string;
  if (policy === EXEMPTIONS_POLICY) return `a stack cannot exempt itself from ${EXEMPTIONS_POLICY}`;
  return ONE_POLICY.test(policy) && misspelt(policy, policies) === undefined
    ? undefined
    : `${quote(policy)} is not the name of a policy`;
}

function flawInLength(expires: string, teamDays: number, now: Date): string | undefined {
  if (daysUntil(expires, now) <= teamDays) return undefined;
  return `it ends on ${expires}, and your organisation allows an end at most ${counted(teamDays, "day")} from today`;
}

/** Whatever a malformed entry fails to say, it may have meant everything. */
function aimOf(entry: Json, policies: readonly string[]): Omit<RefusedEntry, "why"> {
  const [policy, resource, project, stack] = [entry.policy, entry.resource, entry.project, entry.stack].map(
    (value) => (typeof value === "string" && !isBlank(value) ? value : undefined),
  );
  const meant = policy && (misspelt(policy, policies) ?? policy);
  return { policy: ONE_POLICY.test(meant ?? "") ? meant : undefined, resource, project, stack };
}

function isBlank(value: unknown): boolean {
  return typeof value === "string" ? value.trim() === "" : value === undefined || value === null;
}
