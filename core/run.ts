import { ExemptionBook } from "./exemption-book";
import { exemptionsSchema } from "./exemption-schema";
import type { Exemption } from "./exemptions";
import type { Finding } from "./finding";
import { type GapOf, Gaps, type RunGaps } from "./gaps";
import type { Environment, Gap, Reader } from "./reader";
import { type ChangedResource, type Outcome, type Resource, STACK_TYPE } from "./resource";
import { canReport, type Context, type Level, type OptionSchema, type Repair, type Rule } from "./rule";
import { numbersIn, withoutSecrets } from "./secrets";
import { Stack } from "./stack";
import { nameOf } from "./urn";

/** A rule with what the config says of it. */
export interface Policy {
  readonly rule: Rule;
  readonly level: Level;
  readonly options: { readonly exemptions?: readonly Exemption[]; readonly teamDays?: number };
}

/** The rules of a pack, in the order in which they run. */
export interface RuleSet {
  readonly all: readonly Rule[];
  /** A fault in any other is not clusterguard's. */
  readonly ours: ReadonlySet<Rule>;
}

export function optionsOf(rule: Rule): Record<string, OptionSchema> {
  return canReport(rule) ? { exemptions: exemptionsSchema, ...rule.options } : { ...rule.options };
}

type Wording = (word: (data: unknown) => string, data: unknown) => string;

/** Gives the rules that may look at the properties of a resource of a type. */
export type RulesFor = (type: string) => ReadonlySet<Rule>;

/** Asks the rules once for each type. */
export function rulesByType({ all }: RuleSet): RulesFor {
  const known = new Map<string, ReadonlySet<Rule>>();
  return (type) => {
    const rules = known.get(type) ?? new Set(all.filter((rule) => mayRead(rule, type)));
    known.set(type, rules);
    return rules;
  };
}

/**
 * One check of one stack. A host calls it as the engine calls a pack: for each resource every remediation
 * and then every check, in the rules' order, and at last the checks of the stack. No rule can make it throw.
 */
export class Run {
  readonly rulesFor: RulesFor;
  /** The names of the rules that threw, or lost a finding, on a resource that is not exempt. */
  readonly failed = new Set<string>();
  private readonly stack: Stack;
  private readonly exemptions: ExemptionBook;
  private readonly gaps = new Gaps();
  private readonly begun = new Set<Rule>();
  private stackUrn?: string;

  constructor(
    private readonly rules: RuleSet,
    environment: Environment,
  ) {
    this.rulesFor = rulesByType(rules);
    // A rule that names no types may look up any resource's parent.
    const askLater = rules.all.filter((rule) => rule.stack !== undefined || !rule.covers);
    this.stack = new Stack(environment, (type) => askLater.some((rule) => mayRead(rule, type)));
    const names = rules.all.map(({ name }) => name);
    this.exemptions = new ExemptionBook(this.stack.ancestry, environment, names);
  }

  /** Those of the config's exemptions that have covered a finding or a gap so far. */
  get usedExemptions(): ReadonlySet<Exemption> {
    return this.exemptions.used;
  }

  /** The inputs to change. None for a resource that is exempt. */
  remediate(policy: Policy, resource: Resource): readonly Repair[] {
    const { rule } = policy;
    this.begin(policy);
    this.stack.announce(resource, rule.remediate);
    try {
      if (!covers(rule, resource.type)) return [];
      // What a remediation cannot read, the checks after it will meet again.
      const repairs = rule.remediate?.(resource, {
        ...this.stack.contextFor(() => undefined),
        remember: (reader) => this.stack.remember(reader, resource),
      });
      return repairs === undefined || this.exemptions.spares(policy, resource.urn) ? [] : repairs;
    } catch (error) {
      this.fail(policy, resource.urn, error);
      return [];
    }
  }

  /** Whether `checkResource` would do nothing. Most calls are such, so a host that asks first saves making the resource. */
  isIdle(rule: Rule, urn: string, type: string): boolean {
    if (type === STACK_TYPE || !this.begun.has(rule) || !this.stack.isKnown(urn, rule)) return false;
    if (rule.gaps !== undefined) return !this.gaps.has(urn);
    if (rule.exemptions !== undefined) return !this.exemptions.hasUses(urn);
    return rule.resource === undefined || !this.rulesFor(type).has(rule);
  }

  async checkResource(policy: Policy, resource: Resource): Promise<Finding[]> {
    const { rule } = policy;
    const { urn, type, inputs } = resource;
    this.begin(policy);
    this.stack.add(resource, rule);
    if (type === STACK_TYPE) this.stackUrn = urn;

    if (rule.gaps !== undefined) {
      const gaps = [...this.gaps.take(urn), ...(type === STACK_TYPE ? this.gaps.take(undefined) : [])];
      return this.reportGaps(policy, urn, gaps);
    }
    if (rule.exemptions !== undefined) return this.reportExemptions(policy, urn);
    if (rule.resource === undefined || !mayRead(rule, type)) return [];
    return this.call(policy, urn, async (context) => {
      if (!covers(rule, type)) return;
      await rule.resource?.(resource, context);
      // Our readers know which encrypted values matter. For any other rule, all that it asked for do.
      const paths = this.rules.ours.has(rule) ? [] : inputs.encryptedPaths;
      if (paths.length > 0) context.gap({ kind: "encryptedInputs", paths } satisfies GapOf<RunGaps>);
    });
  }

  /** Takes the place of all the checks of a resource that is not judged. It may still be someone's ancestor. */
  passOver(resource: Resource): void {
    this.stack.add(resource, this);
  }

  /** Judges what an update does to each resource. The rule may look up any of them, so all are added first. */
  async checkChanges(policy: Policy, resources: readonly ChangedResource[]): Promise<Finding[]> {
    const { rule } = policy;
    this.begin(policy);
    for (const resource of resources) this.stack.add(resource, rule);
    this.stackUrn = resources.find(({ type }) => type === STACK_TYPE)?.urn;

    const findings: Finding[] = [];
    for (const resource of resources) {
      const found = await this.call(policy, resource.urn, async (context) => {
        if (!covers(rule, resource.type)) return;
        await rule.change?.(resource, context);
        const { previous, stored, live } = resource.change;
        const seen = this.rules.ours.has(rule) ? [] : [resource, previous, stored, live];
        const paths = [...new Set(seen.flatMap((each) => each?.inputs.encryptedPaths ?? []))];
        if (paths.length > 0) context.gap({ kind: "maskedInputs", paths } satisfies GapOf<RunGaps>);
      });
      findings.push(...found);
    }
    return findings;
  }

  /** A reading of a resource that has been checked, for the host's own use. Undefined if the reader throws. */
  peek<Reading>(reader: Reader<Reading>, resource: Resource): Reading | undefined {
    try {
      return this.stack.contextFor(() => undefined).read(reader, resource);
    } catch {
      return undefined;
    }
  }

  /** Adds what the host knows of a resource at the end, before any check of the stack. */
  complete(urn: string, outcome: Outcome): void {
    this.stack.complete(urn, outcome);
  }

  async checkStack(policy: Policy): Promise<Finding[]> {
    const { rule } = policy;
    this.begin(policy);
    if (rule.gaps !== undefined) {
      const all = this.gaps
        .takeAll()
        .map(([urn, gaps]) => this.reportGaps(policy, urn ?? this.stackUrn, gaps));
      return (await Promise.all(all)).flat();
    }
    if (rule.exemptions !== undefined) {
      const urns = new Set([this.stackUrn, ...this.exemptions.waiting]);
      return (await Promise.all([...urns].map((urn) => this.reportExemptions(policy, urn)))).flat();
    }
    return this.call(policy, this.stackUrn, (context) =>
      rule.stack?.(
        this.stack.resources.filter(({ type }) => covers(rule, type)),
        context,
      ),
    );
  }

  /** Takes in a policy's options. Its first check does that too, so a host calls this only to be earlier. */
  begin({ rule, options }: Policy): void {
    if (this.begun.has(rule)) return;
    this.begun.add(rule);
    if (rule.exemptions !== undefined) this.exemptions.allowTeams(options.teamDays ?? 0);
    // The engine validates the options that it knows of, and lets every other key through.
    const known = ["enforcementLevel", ...Object.keys(optionsOf(rule))];
    for (const option of Object.keys(options).filter((each) => !known.includes(each)))
      this.ownGap(undefined, { kind: "unknownOption", rule: rule.name, option, known });
  }

  private async reportGaps(policy: Policy, urn: string | undefined, gaps: Gap[]): Promise<Finding[]> {
    return gaps.length === 0 ? [] : this.call(policy, urn, (context) => policy.rule.gaps?.(gaps, context));
  }

  private async reportExemptions(policy: Policy, urn: string | undefined): Promise<Finding[]> {
    const news = this.exemptions.take(urn, urn === this.stackUrn);
    if (news.own.length + news.uses.length === 0) return [];
    return this.call(policy, urn, (context) => policy.rule.exemptions?.(news, context));
  }

  /** Runs one hook. What it reported before it threw still counts. */
  private async call(
    policy: Policy,
    urn: string | undefined,
    hook: (context: Context) => unknown,
  ): Promise<Finding[]> {
    const findings = new Map<string, Finding>();
    const wordFor: Wording = (word, data) => this.worded(policy, urn, word, data);
    const report = (messageId: string, data: object = {}, on?: Resource): void => {
      const finding = this.findingOf(policy, on?.urn ?? urn, messageId, data, wordFor);
      if (finding !== undefined) findings.set(`${finding.urn}\n${finding.wording}`, finding);
    };
    const gap = (each: Gap | string, on?: Resource): void => this.blind(policy, on?.urn ?? urn, safe(each));
    const safe = (each: Gap | string): Gap | string =>
      typeof each === "string" ? wordFor(String, each) : each;
    const gapAtEnd = (judge: () => Gap | undefined): void =>
      this.gaps.beforeEnd(() => {
        try {
          const late = judge();
          if (late !== undefined) gap(late);
        } catch (error) {
          this.fail(policy, urn, error);
        }
      });

    try {
      const reading = this.stack.contextFor((each, on = urn) => this.blind(policy, on, safe(each)));
      await hook(Object.assign(reading, { options: policy.options, report, gap, gapAtEnd }));
    } catch (error) {
      // Nothing runs after the rule that reports gaps.
      if (policy.rule.gaps === undefined) this.fail(policy, urn, error);
      else report("ruleFailed", this.failure(policy, urn, error));
    }
    return [...findings.values()];
  }

  private findingOf(
    policy: Policy,
    urn: string | undefined,
    messageId: string,
    data: object,
    wordFor: Wording,
  ): Finding | undefined {
    const { name, messages, notices = [] } = policy.rule;
    if (!Object.hasOwn(messages, messageId)) {
      const known = Object.keys(messages);
      this.failed.add(name);
      this.ownGap(urn, { kind: "unknownMessageId", rule: name, messageId: String(messageId), known });
      return undefined;
    }
    const wording = wordFor((masked) => String(messages[messageId]?.(masked as never)), data);
    // Only our own rules count nodes, and another's data may have any key.
    const { loss } = (this.rules.ours.has(policy.rule) ? data : {}) as Pick<Finding, "loss">;
    return {
      policy: name,
      messageId,
      urn,
      level: policy.level === "advisory" || notices.includes(messageId) ? "advisory" : "mandatory",
      data,
      ...(loss && { loss }),
      wording,
      ...this.exemptions.apply(policy, urn, { messageId, loss, wording }),
    };
  }

  /** A hook on one resource may have worked from its ancestors too, and one on the stack from any resource. */
  private worded(
    { rule, options }: Policy,
    urn: string | undefined,
    word: (data: unknown) => string,
    data: unknown,
  ): string {
    const { secrets: all, ancestry } = this.stack;
    const secrets = all.of(urn === undefined || urn === this.stackUrn ? undefined : ancestry.lineageOf(urn));
    const isOurs = this.rules.ours.has(rule);
    // A notice on an exemption only quotes a finding.
    if (isOurs && (secrets.length === 0 || rule.exemptions !== undefined)) return word(data);
    const given = numbersIn({ ...options, exemptions: undefined }).filter(
      (number) => !secrets.includes(number),
    );
    const isPlain = (key: string, value: unknown): boolean =>
      rule.plainKeys?.includes(key) === true || (key !== "value" && given.includes(value as number));
    return withoutSecrets(word, data, { secrets, isPlain, isForeign: !isOurs });
  }

  /** A gap belongs to the policy that it blinds, so it is none where that policy does not apply. */
  private blind(policy: Policy, urn: string | undefined, gap: Gap | string): void {
    if (this.exemptions.apply(policy, urn).exemption !== undefined) return;
    if (typeof gap === "string") this.ownGap(urn, { kind: "ruleGap", rule: policy.rule.name, reason: gap });
    else this.gaps.add(urn, gap);
  }

  private fail(policy: Policy, urn: string | undefined, error: unknown): void {
    if (this.exemptions.apply(policy, urn).exemption === undefined) this.failed.add(policy.rule.name);
    this.blind(policy, urn, { kind: "ruleFailed", ...this.failure(policy, urn, error) });
  }

  private failure({ rule }: Policy, urn: string | undefined, error: unknown): RunGaps["ruleFailed"] {
    return {
      rule: rule.name,
      isOurs: this.rules.ours.has(rule),
      resource: urn === undefined || urn === this.stackUrn ? undefined : nameOf(urn),
      errorName: error instanceof Error ? error.name : "error",
    };
  }

  private ownGap(urn: string | undefined, gap: GapOf<RunGaps>): void {
    this.gaps.add(urn, gap);
  }
}

function covers(rule: Rule, type: string): boolean {
  return rule.covers?.(type) ?? true;
}

/** The rules that report on gaps and exemptions read no resource. */
function mayRead(rule: Rule, type: string): boolean {
  try {
    return !rule.gaps && !rule.exemptions && covers(rule, type);
  } catch {
    // It throws again when the rule is run, and is reported then.
    return true;
  }
}
