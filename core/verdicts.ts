import type { ExemptionBook } from "./exemption-book";
import { type Finding, problemIn, type Words, wordsOfFinding } from "./finding";
import { type Fix, partsOf, type ShownFix, type Wording } from "./fix";
import { forModule } from "./modules";
import type { Environment } from "./reader";
import type { Policy, Rule, RuleSet } from "./rule";
import { numbersIn, type Secrets, withoutSecrets } from "./secrets";
import { snippetOf, throughCommand } from "./snippets";
import { keyIn, respelled } from "./spelling";
import { sentences } from "./text";
import { typeOf } from "./urn";

/** What a rule says, before the config has had its say. */
export interface Report {
  readonly messageId: string;
  readonly data: object;
  /** The resource that it is about. */
  readonly urn: string | undefined;
  /** The resources whose secrets the rule may have worked from. Undefined for all. */
  readonly sources: readonly string[] | undefined;
  /** Whether the stack refuses a `pulumi up`, so that no fix may ask for one. */
  readonly isGuarded: boolean;
}

/** Makes a finding of each report: its words, its level and its exemption are settled here, and once. */
export class Verdicts {
  constructor(
    private readonly ours: RuleSet["ours"],
    private readonly secrets: Secrets,
    private readonly exemptions: ExemptionBook,
    private readonly environment: Environment,
  ) {}

  on(policy: Policy, { messageId, data, urn, sources, isGuarded }: Report): Finding {
    const { name, messages, notices = [] } = policy.rule;
    const parts = partsOf(
      this.worded(policy, sources, (shown) => messages[messageId]?.(shown as never), data),
    );
    const shown = this.shown(policy.rule, parts, urn ?? "", data);
    const words = isGuarded ? { ...shown, fixes: shown.fixes.map(guarded) } : shown;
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

  private shown(rule: Rule, parts: readonly (string | Fix)[], urn: string, data: object): Words {
    const isOurs = this.ours.has(rule);
    const apt = isOurs ? forModule(parts, urn) : parts;
    const spoken =
      (isOurs ? this.environment.dialect?.(apt, urn, data) : undefined) ?? this.inLanguage(rule, apt, urn);
    const text = sentences(...spoken.filter((part) => typeof part === "string"));
    return {
      ...(isOurs ? problemIn(text) : { problem: text }),
      fixes: spoken.filter((part) => typeof part !== "string"),
    };
  }

  private inLanguage(rule: Rule, parts: readonly (string | Fix)[], urn: string): (string | ShownFix)[] {
    const language = this.environment.language?.() ?? "typescript";
    // Other findings quote the user's own code, and the keys of a Kubernetes object are data.
    const isSpelled =
      this.ours.has(rule) && rule.tags?.includes("node-pools") && !typeOf(urn).startsWith("kubernetes:");
    const spelled = (text: string): string =>
      isSpelled ? respelled(text, (key) => keyIn(language, key)) : text;
    return parts.map((part) => {
      if (typeof part === "string") return spelled(part);
      const { id, text, safety, code } = part;
      const snippet = code && snippetOf(isSpelled ? code : { ...code, set: [] }, language, urn);
      return {
        id,
        text: spelled(text),
        safety,
        ...(snippet && { code: snippet, ...(code?.command && { isCommand: true }) }),
      };
    });
  }
}

function guarded(fix: ShownFix): ShownFix {
  return fix.code === undefined ? fix : { ...fix, code: throughCommand(fix.code) };
}
