import { openSync, writeFileSync } from "node:fs";
import type { Finding } from "../../core/finding";
import { parseJson } from "../../core/json";
import type { Resource } from "../../core/resource";
import type { Run } from "../../core/run";
import { ENCRYPTED } from "../../core/wire";
import { type Checked, NOTHING_CHECKED, tally } from "../../hosts/tally";
import { type SizedFinding, withSizes } from "./config-sources";
import { jsonLines } from "./json-lines";

// What the pack tells the command, since Pulumi's events have no message id, no exempted finding and no counts.

/** Not the published name, so that the events of a copy which the organisation requires can be told from ours. */
export const PACK_NAME = "clusterguard-preview";
export const VARIABLES = {
  log: "CLUSTERGUARD_PACK_LOG",
  rules: "CLUSTERGUARD_RULES",
  ruleTimeout: "CLUSTERGUARD_RULE_TIMEOUT",
} as const;

type Config = Readonly<Record<string, string>>;

interface Entry {
  /** The counts so far. No hook of a pack is sure to be called at the end. */
  readonly checked?: Checked;
  readonly urn?: string;
  readonly hasSeenStack?: true;
  readonly failed?: string;
  readonly unfinished?: string;
  readonly finding?: SizedFinding;
  /** The values of the stack's config that stand in the message. The pack is not told which are secret. */
  readonly quotes?: readonly (readonly [key: string, text: string])[];
}

export interface PackLog {
  readonly checked: Checked;
  /** The URNs of the resources that the pack was shown. */
  readonly seen: ReadonlySet<string>;
  readonly hasSeenStack: boolean;
  /** The names of the rules that did not run to their end. */
  readonly failed: readonly string[];
  /** A sentence on a rule that was still running when the pack ended. */
  readonly unfinished: string | undefined;
  /** Each has its rule's own level, since Pulumi keeps the configured one from a pack. */
  readonly findings: readonly SizedFinding[];
}

/** Which finding of the log a message of the pack's is, and that message without its tag. */
export function untagged(message: string): { index?: number; message: string } {
  const [, words = message, index] = /^(.*) \[#(\d+)\]$/s.exec(message) ?? [];
  return { message: words, index: index === undefined ? undefined : Number(index) };
}

/** Pulumi masks no secret that is shorter. */
const SHORTEST_SECRET = 3;

export class PackLogWriter {
  private readonly file: number;
  private readonly configTexts: NonNullable<Entry["quotes"]>;
  private readonly counted = new Set<string>();
  private readonly failed = new Set<string>();
  private findings = 0;
  private checked = NOTHING_CHECKED;

  constructor(path: string, config: Config) {
    this.file = openSync(path, "a", 0o600);
    this.configTexts = Object.entries(config).flatMap(([key, value]) =>
      textsOf(value)
        .filter((text) => text.length >= SHORTEST_SECRET)
        .map((text) => [key, text] as const),
    );
  }

  onResource(run: Run, resource: Resource): void {
    this.noteFailures(run);
    if (this.counted.has(resource.urn)) return;
    this.counted.add(resource.urn);
    this.checked = tally(this.checked, run, resource);
    this.write({ checked: this.checked, urn: resource.urn });
  }

  onStack(run: Run): void {
    this.noteFailures(run);
    this.write({ hasSeenStack: true });
  }

  onExit(unfinished: string | undefined): void {
    if (unfinished !== undefined) this.write({ unfinished });
  }

  /** The tag is in the message of Pulumi's event, and says which of the log's findings that is. */
  onFinding(source: Finding): string {
    const finding = withSizes(source);
    this.write({
      finding,
      quotes: this.configTexts.filter(([, text]) =>
        [finding.message, ...finding.fixes.map(({ code }) => code)].some((each) => each?.includes(text)),
      ),
    });
    return `[#${this.findings++}]`;
  }

  private noteFailures(run: Run): void {
    for (const failed of run.failed)
      if (this.failed.size < this.failed.add(failed).size) this.write({ failed });
  }

  private write(entry: Entry): void {
    writeFileSync(this.file, `${JSON.stringify(entry)}\n`);
  }
}

/**
 * Pulumi masks the config's secrets in what a pack reports, but it never sees an exempted finding. So the same
 * is done here: a value is secret unless the digest's config shows it.
 */
export async function readPackLog(path: string, maskedConfig: Config = {}): Promise<PackLog> {
  const findings: SizedFinding[] = [];
  const [seen, failed] = [new Set<string>(), [] as string[]];
  let latest: Entry = {};
  for await (const entry of jsonLines<Entry>(path)) {
    const { finding, quotes = [] } = entry;
    latest = { ...latest, ...entry };
    if (entry.urn !== undefined) seen.add(entry.urn);
    if (entry.failed !== undefined) failed.push(entry.failed);
    if (finding === undefined) continue;
    const secrets = quotes
      .filter(([key, text]) => !textsOf(maskedConfig[key]).includes(text))
      .map(([, text]) => text)
      .sort((a, b) => b.length - a.length);
    const masked = (text: string): string =>
      secrets.reduce((rest, secret) => rest.replaceAll(secret, ENCRYPTED), text);
    const fixes = finding.fixes.map(({ text, code, ...fix }) => ({
      ...fix,
      text: masked(text),
      code: code !== null && masked(code) === code ? code : null,
    }));
    const note = finding.note && masked(finding.note);
    findings.push({
      ...finding,
      message: masked(finding.message),
      problem: masked(finding.problem),
      fixes,
      note,
    });
  }
  const { checked = NOTHING_CHECKED, hasSeenStack = false, unfinished } = latest;
  return { checked, seen, hasSeenStack, failed, unfinished, findings };
}

/** A value of the config, and each text in it if it is a structure. */
function textsOf(value = ""): string[] {
  const within = (part: unknown): string[] => {
    if (typeof part === "string") return [part];
    return typeof part === "object" && part !== null ? Object.values(part).flatMap(within) : [];
  };
  return [value, ...within(parseJson(value))];
}
