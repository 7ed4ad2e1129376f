import { policiesOf, PolicyConfig } from "../../core/config";
import { isObject, type Json } from "../../core/json";
import { nearest } from "../../core/nearest";
import { type Level, LEVELS, type RuleSet } from "../../core/rule";
import { listOf, quote } from "../../core/text";
import { reasonOf } from "../failure";

const EXCEPTION_ID = /^[\w.-]+$/;
const URN = /^urn:pulumi:.*::.*::.*::/s;

/** The config in a parsed file. Throws every reason for which Pulumi would refuse it. */
export function configIn(file: unknown, rules: RuleSet): PolicyConfig {
  if (!isObject(file ?? {})) throw new Error("it is not a JSON object.");
  const config = new PolicyConfig(file ?? {}, "advisory");
  refuse(flawsInFrame(config));
  refuse(Object.entries(config.entries).flatMap(([name, entry]) => flawInEntry(name, entry) ?? []));
  refuse(
    rules.all.flatMap((rule) => {
      try {
        policiesOf({ ...rules, all: [rule] }, config);
        return [];
      } catch (error) {
        return [reasonOf(error)];
      }
    }),
  );
  return config;
}

function refuse(flaws: readonly string[]): void {
  if (flaws.length > 0) throw new Error(flaws.join("\n"));
}

function flawsInFrame({ written, isVersioned }: PolicyConfig): string[] {
  const { version, environments, policies, exceptions } = written as Json;
  const hasEnvironments = isVersioned
    ? (environments ?? undefined) !== undefined
    : environments !== undefined;
  if (hasEnvironments && !isListOf(environments, () => true))
    return ['"environments" must be a list of names.'];
  if (!isVersioned) return [];
  if (version !== 2) return ['"version" must be 2.'];
  if (!isObject(policies ?? {})) return ['"policies" must be an object.'];
  if (!isObject(exceptions ?? {})) return ['"exceptions" must be an object.'];
  return Object.entries(exceptions ?? {}).flatMap(([id, exception]) => {
    const flaw = flawInException(id, exception);
    return flaw === undefined ? [] : [`The exception ${quote(id)} ${flaw}.`];
  });
}

function flawInException(id: string, exception: unknown): string | undefined {
  const { reason, match } = (isObject(exception) ? exception : {}) as Json;
  if (!EXCEPTION_ID.test(id)) return 'needs an id of letters, digits, "-", "." and "_"';
  if (typeof reason !== "string" || reason.trim() === "") return 'needs a "reason"';
  if (!Array.isArray(match) || match.length === 0 || !match.every(isObject))
    return 'needs a list under "match"';
  const hasAll = (key: string, isValid: (text: string) => boolean): boolean =>
    match.every((each) => isListOf(each[key], isValid) && each[key].length > 0);
  if (!hasAll("policies", (name) => name !== "" && name !== "all"))
    return 'needs the names of "policies" in each match, and "all" is none';
  return hasAll("targets", (urn) => URN.test(urn))
    ? undefined
    : 'needs whole URNs as "targets" in each match';
}

function flawInEntry(name: string, entry: unknown): string | undefined {
  if (typeof entry !== "string" && !isObject(entry))
    return `${quote(name)} must have a level, or an object of options.`;
  const level = isObject(entry) ? entry.enforcementLevel : entry;
  if (level === undefined) {
    return name === "all" && Object.keys(entry).length > 0
      ? '"all" takes a level and no options.'
      : undefined;
  }
  if (LEVELS.includes(level as Level)) return undefined;
  const hint = typeof level === "string" ? ` The nearest is ${quote(nearest(level, LEVELS))}.` : "";
  return `${quote(name)} has the level ${JSON.stringify(level)}, which is none of ${listOf(LEVELS)}.${hint}`;
}

function isListOf(value: unknown, isValid: (text: string) => boolean): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === "string" && isValid(each));
}
