import type { ExemptionNews } from "./exemption-book";
import { exemptionsSchema, type OptionSchema } from "./exemption-schema";
import type { Exemption } from "./exemptions";
import type { Setting, Wording } from "./fix";
import type { Gap, Reader, ReaderContext } from "./reader";
import type { ChangedResource, Resource } from "./resource";
import { listOf, quote } from "./text";

export const LEVELS = ["advisory", "mandatory", "remediate", "disabled"] as const;
export type Level = (typeof LEVELS)[number];

/** By message id, the function that words a finding's data. */
export type Messages = Readonly<Record<string, (data: never) => Wording>>;

/** The messages for a table that gives the data of each id. */
export type MessagesFor<Table> = { readonly [Id in keyof Table]: (data: Table[Id]) => Wording };

type DataOf<Message> = Message extends () => Wording
  ? [data?: object, on?: Resource]
  : Message extends (data: infer Data) => Wording
    ? [data: Data, on?: Resource]
    : never;

export interface Context<Catalogue = Messages, Options = object> extends ReaderContext {
  readonly project: string;
  readonly stack: string;
  readonly options: Partial<Options>;
  /** The finding is on the resource that is being checked, or on the stack, unless `on` names another. */
  report<Id extends keyof Catalogue & string>(messageId: Id, ...finding: DataOf<Catalogue[Id]>): void;
  /** As for a reader. The gap may be on another resource, too. */
  gap<Kind extends Gap>(gap: Kind | string, on?: Resource): void;
  /** For a gap that a later resource may close. `judge` is called once the whole stack has been seen. */
  gapAtEnd(judge: () => Gap | undefined): void;
}

export interface RemediationContext extends ReaderContext {
  /** Keeps this reading for the rules that come after, which are not shown the internal inputs. */
  remember(reader: Reader<unknown>): void;
}

export interface Rule<
  Catalogue extends Messages = Messages,
  Options extends object = object,
  Name extends string = string,
> {
  readonly name: Name;
  /** One short line: Pulumi prints it before every message. */
  readonly description: string;
  /** The level until a config sets another. */
  readonly level: Level;
  /** Keeps its findings advisory at every level, for a rule that gives notice of something and finds no fault. */
  readonly neverBlocks?: boolean;
  /** The ids of those messages of its `change` hook that stay advisory at every level. */
  readonly notices?: readonly string[];
  /** The keys of its findings' data whose numbers never follow from a secret. */
  readonly plainKeys?: readonly string[];
  /** Set if it reads the stack's config. A saved state has none, so an audit cannot call its exemptions unused. */
  readonly readsStackConfig?: boolean;
  /** The same, where a saved state hides some of its findings for another reason. */
  readonly needsPreview?: boolean;
  /** The option without which its `resource` hook has nothing to say, and is not called. */
  readonly needsOption?: string;
  readonly messages: Catalogue;
  readonly options?: { readonly [Key in keyof Options]: OptionSchema<Options[Key]> };
  // Pulumi Cloud shows these four.
  readonly displayName?: string;
  readonly severity?: "low" | "medium" | "high" | "critical";
  readonly tags?: readonly string[];
  readonly remediationSteps?: string;

  /** Which types of resource the rule is shown. All, if left out. */
  covers?(type: string): boolean;
  /** Judges one resource by its inputs, before it is deployed. */
  resource?(resource: Resource, context: Context<Catalogue, Options>): void | Promise<void>;
  /** Judges all of them together, with their outputs. In `up`, that is after they are deployed. */
  stack?(resources: readonly Resource[], context: Context<Catalogue, Options>): void | Promise<void>;
  /** Judges what the update will do to one resource. Only the command, and `checkEdit`, call it. */
  change?(resource: ChangedResource, context: Context<Catalogue, Options>): void | Promise<void>;
  /** Runs at level `remediate` only, before any rule judges the resource, and returns the inputs to change. */
  remediate?(resource: Resource, context: RemediationContext): readonly Setting[];
  /** Set on the one rule that refuses an update which goes round the command. The id of that refusal, if it guards this stack. */
  guards?(context: Pick<Context<Messages, Options>, "project" | "stack" | "options">): string | undefined;
  /** Set on the one rule that reports the gaps of the others. It gives the findings for those of one resource. */
  gaps?(gaps: readonly Gap[], context: Context<Catalogue, Options>): void;
  /** Set on the one rule that reports on exemptions. Its option `teamDays` lets a stack exempt itself. */
  exemptions?(news: ExemptionNews, context: Context<Catalogue, Options>): void;
}

const NAME = /^(?!all$)[\w.-]{1,100}$/;
const OPTIONS_OF_EVERY_RULE = ["enforcementLevel", "exemptions"];

/** Gives a rule its types, and throws if it cannot work. */
export function defineRule<
  Catalogue extends Messages,
  Options extends object = Record<string, unknown>,
  Name extends string = string,
>(rule: Rule<Catalogue, Options, Name>): Rule<Catalogue, Options, Name> {
  const flaw = flawOf(rule as Partial<Rule>);
  if (flaw !== undefined) throw new Error(`The rule ${quote(String(rule?.name))} ${flaw}.`);
  return rule;
}

/** A rule in JavaScript has had no compiler to check it. */
function flawOf(rule: Partial<Rule> | undefined): string | undefined {
  const { name, description, level, messages, options = {}, ...hooks } = rule ?? {};
  const isFunction = (value: unknown): boolean => typeof value === "function";
  const taken = OPTIONS_OF_EVERY_RULE.find((each) => each in options);

  if (!NAME.test(name ?? "")) return 'needs a name of letters, digits, "-", "_" and ".", other than "all"';
  if (!description) return "needs a description";
  if (!LEVELS.includes(level as Level)) return `needs a level: one of ${listOf(LEVELS)}`;
  if (typeof messages !== "object" || !Object.values(messages).every(isFunction))
    return "needs messages: an object with a function for each message id";
  if (
    ![hooks.resource, hooks.stack, hooks.change, hooks.remediate, hooks.gaps, hooks.exemptions].some(
      isFunction,
    )
  )
    return "needs a function named resource, stack or change";
  return taken === undefined ? undefined : `cannot have an option ${quote(taken)}, since every rule has it`;
}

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

/** A rule that only remediates gives no findings, and so takes no exemptions. */
export function canReport(rule: Rule): boolean {
  return (rule.resource ?? rule.stack ?? rule.change ?? rule.gaps ?? rule.exemptions) !== undefined;
}

export function judgesStack(rule: Rule): boolean {
  return (rule.stack ?? rule.gaps ?? rule.exemptions) !== undefined;
}
