import { ExemptionBook } from "./exemption-book";
import type { Exemption } from "./exemptions";
import { type Finding, wordsOfFinding } from "./finding";
import { partsOf, type Setting } from "./fix";
import { Gaps, makeGap, type RunGaps } from "./gaps";
import type { Environment, Gap, Reader } from "./reader";
import { type ChangedResource, type Outcome, type Resource, STACK_TYPE } from "./resource";
import { type Context, optionsOf, type Policy, type Rule, type RuleSet } from "./rule";
import { Stack } from "./stack";
import { nameOf, placeOf } from "./urn";
import { type Report, Verdicts } from "./verdicts";

/** What a rule does when it is shown a resource's inputs. */
type Job = "judges" | "reportsGaps" | "reportsExemptions" | "none";

/**
 * One check of one stack. A host calls it as the engine calls a pack: for each resource every remediation
 * and then every check, in the rules' order, and at last the checks of the stack. No rule can make it throw.
 */
export class Run {
  /** The names of the rules that threw, or lost a finding, on a resource that is not exempt. */
  readonly failed = new Set<string>();
  private readonly stack: Stack;
  private readonly exemptions: ExemptionBook;
  private readonly verdicts: Verdicts;
  private readonly rulesByType = new Map<string, ReadonlySet<Rule>>();
  private readonly gaps = new Gaps();
  /** Of each rule that has begun. */
  private readonly jobs = new Map<Rule, Job>();
  /** The policy that has `guards`, once it has begun. */
  private guard?: Policy;
  private stackUrn?: string;
  private anyUrn = "";

  constructor(
    private readonly rules: RuleSet,
    environment: Environment,
  ) {
    // A rule that names no types may look up any resource's parent.
    const askLater = rules.all.filter((rule) => rule.stack !== undefined || !rule.covers);
    this.stack = new Stack(environment, (type) => askLater.some((rule) => this.rulesFor(type).has(rule)));
    const names = rules.all.map(({ name }) => name);
    this.exemptions = new ExemptionBook(this.stack.ancestry, environment, names);
    this.verdicts = new Verdicts(rules.ours, this.stack.secrets, this.exemptions, environment);
  }

  /** The rules that may look at the properties of a resource of this type. */
  rulesFor(type: string): ReadonlySet<Rule> {
    const rules = this.rulesByType.get(type) ?? new Set(this.rules.all.filter((rule) => mayRead(rule, type)));
    this.rulesByType.set(type, rules);
    return rules;
  }

  /** Those of the config's exemptions that have covered a finding or a gap so far. */
  get usedExemptions(): ReadonlySet<Exemption> {
    return this.exemptions.used;
  }

  /** The inputs to change. None for a resource that is exempt. */
  remediate(policy: Policy, resource: Resource): readonly Setting[] {
    const { rule } = policy;
    this.begin(policy);
    this.stack.announce(resource, rule.remediate);
    try {
      if (!covers(rule, resource.type)) return [];
      // What a remediation cannot read, the checks after it will meet again.
      const settings = rule.remediate?.(resource, {
        ...this.stack.contextFor(() => undefined),
        remember: (reader) => this.stack.remember(reader, resource),
      });
      return settings === undefined || this.exemptions.spares(policy, resource.urn) ? [] : settings;
    } catch (error) {
      this.fail(policy, resource.urn, error);
      return [];
    }
  }

  /** Whether `checkResource` would do nothing. Most calls are such, so a host that asks first saves making the resource. */
  isIdle(rule: Rule, urn: string, type: string): boolean {
    const job = this.jobs.get(rule);
    if (type === STACK_TYPE || job === undefined || !this.stack.isKnown(urn, rule)) return false;
    if (job === "reportsGaps") return !this.gaps.has(urn);
    if (job === "reportsExemptions") return !this.exemptions.hasUses(urn);
    return job === "none" || !this.rulesFor(type).has(rule);
  }

  /** Judges its inputs or, if it has a `change`, that. */
  async checkResource(policy: Policy, resource: Resource): Promise<Finding[]> {
    const { rule } = policy;
    const { urn, type } = resource;
    this.begin(policy);
    this.stack.add(resource, rule);
    this.anyUrn = urn;
    if (type === STACK_TYPE) this.stackUrn = urn;

    if (rule.gaps !== undefined) {
      const gaps = [...this.gaps.take(urn), ...(type === STACK_TYPE ? this.gaps.take(undefined) : [])];
      return this.reportGaps(policy, urn, gaps);
    }
    if (rule.exemptions !== undefined) return this.reportExemptions(policy, urn);
    const { change } = resource;
    const hook = change === undefined ? resourceHookOf(policy) : rule.change;
    if (hook === undefined || !this.rulesFor(type).has(rule)) return [];
    return this.call(policy, urn, async (context) => {
      if (!covers(rule, type)) return;
      await hook.call(rule, resource as ChangedResource, context);
      // Our readers know which encrypted values matter. For any other rule, all that it asked for do.
      const seen = this.rules.ours.has(rule)
        ? []
        : [resource, change?.previous, change?.stored, change?.live];
      const paths = [...new Set(seen.flatMap((each) => each?.inputs.encryptedPaths ?? []))];
      if (paths.length > 0) context.gap(makeGap(change ? "maskedInputs" : "encryptedInputs", { paths }));
    });
  }

  /** Lets a rule look up resources that have not been checked. */
  introduce(resources: readonly Resource[]): void {
    for (const resource of resources) this.stack.add(resource, this);
    this.stackUrn = resources.find(({ type }) => type === STACK_TYPE)?.urn ?? this.stackUrn;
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
        // `rulesFor` is quick, and `covers` is asked again so that a rule whose own throws is reported.
        this.stack.resources.filter(({ type }) => this.rulesFor(type).has(rule) && covers(rule, type)),
        context,
      ),
    );
  }

  /** Takes in a policy's options. Its first check does that too, so a host calls this only to be earlier. */
  begin(policy: Policy): void {
    const { rule, options } = policy;
    if (this.jobs.has(rule)) return;
    this.jobs.set(rule, jobOf(policy));
    if (rule.exemptions !== undefined) this.exemptions.allowTeams(options.teamDays ?? 0);
    if (rule.guards !== undefined) this.guard = policy;
    // The engine validates the options that it knows of, and lets every other key through.
    const known = ["enforcementLevel", ...Object.keys(optionsOf(rule))];
    for (const option of Object.keys(options).filter((each) => !known.includes(each)))
      this.gaps.add(undefined, makeGap("unknownOption", { rule: rule.name, option, known }));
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
    // A hook on one resource may have worked from its ancestors and from those that it looked up.
    const lookedUp = this.stack.secrets.readFromNow();
    const sources = (): Report["sources"] =>
      urn === undefined || urn === this.stackUrn
        ? undefined
        : [...this.stack.ancestry.lineageOf(urn), ...lookedUp];
    const report = (messageId: string, data: object = {}, on?: Resource): void => {
      if (!Object.hasOwn(policy.rule.messages, messageId))
        return this.lose(policy, on?.urn ?? urn, messageId);
      const finding = this.verdicts.on(policy, {
        messageId,
        data,
        urn: on?.urn ?? urn,
        sources: sources(),
        isGuarded: this.isGuarded(),
      });
      findings.set(`${finding.urn}\n${wordsOfFinding(finding)}`, finding);
    };
    const gapOn = (each: Gap | string, on = urn): void => {
      if (typeof each !== "string") return void this.blind(policy, on, each);
      const reason = partsOf(this.verdicts.worded(policy, sources(), String, each)).join();
      this.blind(policy, on, makeGap("ruleGap", { rule: policy.rule.name, reason }));
    };
    const gap = (each: Gap | string, on?: Resource): void => gapOn(each, on?.urn);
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
      const reading = this.stack.contextFor(gapOn);
      await hook(
        Object.assign(reading, placeOf(this.anyUrn), { options: policy.options, report, gap, gapAtEnd }),
      );
    } catch (error) {
      // Nothing runs after the rule that reports gaps.
      if (policy.rule.gaps === undefined) this.fail(policy, urn, error);
      else report("ruleFailed", this.failure(policy, urn, error));
    }
    return [...findings.values()];
  }

  private isGuarded(): boolean {
    const { guard, anyUrn, stackUrn = anyUrn } = this;
    const messageId = guard?.rule.guards?.({ ...placeOf(anyUrn), options: guard.options });
    if (guard === undefined || messageId === undefined) return false;
    return !this.exemptions.spares(guard, stackUrn, { messageId });
  }

  private lose({ rule }: Policy, urn: string | undefined, messageId: string): void {
    this.failed.add(rule.name);
    this.gaps.add(
      urn,
      makeGap("unknownMessageId", {
        rule: rule.name,
        messageId: String(messageId),
        known: Object.keys(rule.messages),
      }),
    );
  }

  /** A gap belongs to the policy that it blinds, so it is none where that policy does not apply. */
  private blind(policy: Policy, urn: string | undefined, gap: Gap): boolean {
    const applies = this.exemptions.apply(policy, urn).exemption === undefined;
    if (applies) this.gaps.add(urn, gap);
    return applies;
  }

  private fail(policy: Policy, urn: string | undefined, error: unknown): void {
    if (this.blind(policy, urn, makeGap("ruleFailed", this.failure(policy, urn, error))))
      this.failed.add(policy.rule.name);
  }

  private failure({ rule }: Policy, urn: string | undefined, error: unknown): RunGaps["ruleFailed"] {
    return {
      rule: rule.name,
      isOurs: this.rules.ours.has(rule),
      resource: urn === undefined || urn === this.stackUrn ? undefined : nameOf(urn),
      errorName: error instanceof Error ? error.name : "error",
    };
  }
}

function jobOf(policy: Policy): Job {
  if (policy.rule.gaps !== undefined) return "reportsGaps";
  if (policy.rule.exemptions !== undefined) return "reportsExemptions";
  return resourceHookOf(policy) === undefined ? "none" : "judges";
}

function resourceHookOf({ rule, options }: Policy): Rule["resource"] {
  return rule.needsOption === undefined || rule.needsOption in options ? rule.resource : undefined;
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
