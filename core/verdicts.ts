import type { ExemptionBook } from "./exemption-book";
import { type Finding, wordsOfFinding } from "./finding";
import { partsOf, type Wording } from "./fix";
import type { Policy, RuleSet } from "./rule";
import { numbersIn, type Secrets, withoutSecrets } from "./secrets";
import { sentences } from "./text";

/** What a rule says, before the config has had its say. */
export interface Report {
  readonly messageId: string;
  readonly data: object;
  /** The resource that it is about. */
  readonly urn: string | undefined;
  /** The resources whose secrets the rule may have worked from. Undefined for all. */
  readonly sources: readonly string[] | undefined;
}

/** Makes a finding of each report: its words, its level and its exemption are settled here, and once. */
export class Verdicts {
  constructor(
    private readonly ours: RuleSet["ours"],
    private readonly secrets: Secrets,
    private readonly exemptions: ExemptionBook,
  ) {}

  on(policy: Policy, { messageId, data, urn, sources }: Report): Finding {
    const { name, messages, notices = [] } = policy.rule;
    const parts = partsOf(
      this.worded(policy, sources, (shown) => messages[messageId]?.(shown as never), data),
    );
    const words = {
      problem: sentences(...parts.filter((part) => typeof part === "string")),
      fixes: parts.filter((part) => typeof part !== "string"),
    };
    // Only our own rules count nodes, and another's data may have any key.
    const { loss } = (this.ours.has(policy.rule) ? data : {}) as Pick<Finding, "loss">;
    return {
      policy: name,
      messageId,
      urn,
      level: policy.level === "advisory" || notices.includes(messageId) ? "advisory" : "mandatory",
      data,
      ...(loss && { loss }),
      ...words,
      ...this.exemptions.apply(policy, urn, { messageId, loss, wording: wordsOfFinding(words) }),
    };
  }

  /** What `word` makes of the data, with no secret in it. */
  worded(
    { rule, options }: Policy,
    sources: Report["sources"],
    word: (data: unknown) => Wording,
    data: unknown,
  ): Wording {
    const secrets = this.secrets.of(sources);
    const isOurs = this.ours.has(rule);
    // A notice on an exemption only quotes a finding.
    if (isOurs && (secrets.length === 0 || rule.exemptions !== undefined)) return word(data);
    const given = numbersIn({ ...options, exemptions: undefined }).filter(
      (number) => !secrets.includes(number),
    );
    const isPlain = (key: string, value: unknown): boolean =>
      rule.plainKeys?.includes(key) === true || (key !== "value" && given.includes(value as number));
    return withoutSecrets(word, data, { secrets, isPlain, isForeign: !isOurs });
  }
}
