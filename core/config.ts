import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { grouped } from "./groups";
import { isObject } from "./json";
import { nearest } from "./nearest";
import { type Level, LEVELS, optionsOf, type Policy, type RuleSet } from "./rule";
import { quote } from "./text";

/** What a config needs to know of a policy, ours or anyone's. */
export interface Configurable {
  readonly name: string;
  readonly enforcementLevel?: Level;
  readonly configSchema?: { readonly properties: Readonly<Record<string, object>> };
}

export interface Settings {
  readonly level: Level;
  readonly options: Readonly<Record<string, unknown>>;
}

type Entries = Readonly<Record<string, unknown>>;

interface Match {
  readonly policies?: readonly string[];
  readonly targets?: readonly string[];
}

interface Exception {
  readonly reason?: string;
  readonly match?: readonly Match[];
}

interface VersionedFile {
  readonly version?: unknown;
  readonly policies?: Entries;
  readonly exceptions?: Readonly<Record<string, Exception>>;
}

/** A policy config file, read and validated as the CLI does it. */
export class PolicyConfig {
  /** What the file gives each policy, and "all". */
  readonly entries: Entries;
  readonly isVersioned: boolean;
  private readonly file: VersionedFile;
  private exceptionsByUrn?: Map<string, Exception[]>;

  /** An audit asks again for each stack, and a long list of exemptions is slow to validate. */
  private readonly settings = new Map<string, Settings>();

  constructor(
    readonly written: object,
    private readonly packLevel: Level,
  ) {
    this.isVersioned = typeof (written as VersionedFile).version === "number";
    this.file = this.isVersioned ? written : {};
    // In a file with no version, this one key is not a policy's.
    const entries = Object.entries(written).filter(([name]) => name !== "environments");
    this.entries = this.isVersioned ? (this.file.policies ?? {}) : Object.fromEntries(entries);
  }

  /** Throws if the policy's schema refuses its options. */
  settingsOf(policy: Configurable): Settings {
    const settings = this.settings.get(policy.name) ?? this.validated(policy);
    this.settings.set(policy.name, settings);
    return settings;
  }

  /** The policies that the CLI's own exceptions name. */
  get exceptedPolicies(): string[] {
    const matches = this.exceptions.flatMap(({ match = [] }) => match);
    return [...new Set(matches.flatMap(({ policies = [] }) => policies))];
  }

  /** The first of the CLI's own exceptions that covers a finding. */
  exceptionFor(policy: string, urn: string): Exception | undefined {
    this.exceptionsByUrn ??= grouped(this.exceptions, ({ match = [] }) =>
      match.flatMap(({ targets = [] }) => targets),
    );
    return this.exceptionsByUrn
      .get(urn)
      ?.find(({ match = [] }) =>
        match.some(({ policies, targets }) => policies?.includes(policy) && targets?.includes(urn)),
      );
  }

  /** The level and options that the file itself gives. Throws if that is no level. */
  entry(name: string): { enforcementLevel?: Level } {
    const value = this.entries[name] ?? {};
    const entry: { enforcementLevel?: unknown } =
      typeof value === "object" && !Array.isArray(value) ? value : { enforcementLevel: value };
    if (entry.enforcementLevel !== undefined && !LEVELS.includes(entry.enforcementLevel as Level)) {
      throw new Error(
        `The config of ${name} is invalid. ${JSON.stringify(entry.enforcementLevel)} is not an enforcement level.`,
      );
    }
    return entry as { enforcementLevel?: Level };
  }

  private get exceptions(): Exception[] {
    return Object.values(this.file.exceptions ?? {});
  }

  private validated({ name, enforcementLevel, configSchema }: Configurable): Settings {
    const { enforcementLevel: level, ...given } = this.entry(name);
    const defaults = Object.entries(configSchema?.properties ?? {}).flatMap(([key, schema]) =>
      "default" in schema ? [[key, schema.default] as const] : [],
    );
    const options = { ...Object.fromEntries(defaults), ...given };

    const schema = structuredClone({ type: "object", ...configSchema }) as Schema;
    const errors = new Validator(schema, "7", false).validate(JSON.parse(JSON.stringify(options))).errors;
    if (errors.length > 0) {
      const problems = errors.filter(({ keyword }) => !["properties", "items", "false"].includes(keyword));
      const text = problems.map((problem) => describe(problem, schema)).join(" ");
      throw new Error(`The config of ${name} is invalid. ${text}`);
    }
    return {
      level: level ?? this.entry("all").enforcementLevel ?? enforcementLevel ?? this.packLevel,
      options,
    };
  }
}

/** Every rule with its level and options. Throws if a rule's schema refuses the config. */
export function policiesOf(rules: RuleSet, config: PolicyConfig): Policy[] {
  return rules.all.map((rule) => {
    const { level, options } = config.settingsOf({
      name: rule.name,
      enforcementLevel: rule.level,
      configSchema: { properties: optionsOf(rule) },
    });
    return { rule, options, level: rule.neverBlocks && level !== "disabled" ? "advisory" : level };
  });
}

const STRAY_KEY = /^Property "(.*)" does not match additional properties schema\.$/s;

/** The validator names no pattern, explains no format and offers no key, so those come from the schema. */
function describe({ instanceLocation, keyword, keywordLocation, error }: OutputUnit, schema: Schema): string {
  const path = keywordLocation.split("/").slice(1, -1);
  const holder = path.reduce<unknown>((part, key) => (isObject(part) ? part[key] : undefined), schema);
  const { description, properties = {} } = (holder ?? {}) as Schema;
  const stray = STRAY_KEY.exec(error)?.[1];
  if (stray !== undefined) {
    const keys = Object.keys(properties);
    const hint = keys.length > 0 ? ` The nearest is ${quote(nearest(stray, keys))}.` : "";
    return `${instanceLocation}: Property "${stray}" is not allowed.${hint}`;
  }
  const meaning =
    ["pattern", "format"].includes(keyword) && typeof description === "string" ? ` ${description}` : "";
  return `${instanceLocation}: ${error}${meaning}`;
}
