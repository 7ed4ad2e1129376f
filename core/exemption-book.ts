import type { Ancestry } from "./ancestry";
import { type Exemption, inForce, type Standing, standingOf, takesIn } from "./exemptions";
import type { Environment } from "./reader";
import { EXEMPTIONS_POLICY, type TeamEntries, teamEntries, type TeamExemption } from "./team-exemptions";

/** What the rule that reports on exemptions is told of one resource. */
export interface ExemptionNews {
  /** The stack's own exemptions that are in force. They come once, with the stack. */
  readonly own: readonly TeamExemption[];
  /** For each policy, the exemption of the config that has held something back. */
  readonly uses: readonly Use[];
}

export interface Use {
  readonly policy: string;
  readonly exemption: Exemption;
  /** The first finding that it covers. Undefined if it covers only a gap. */
  readonly wording?: string;
}

/** A policy's name, and the exemptions that the config gives it. */
interface Exemptible {
  readonly rule: { readonly name: string };
  readonly options: { readonly exemptions?: readonly Exemption[] };
}

/** The exemptions of one run, from the config and from the stack itself, and what they have held back. */
export class ExemptionBook {
  /** Each exemption of the config that has covered a finding or a gap, also where another would have too. */
  readonly used = new Set<Exemption>();
  private team: TeamEntries;
  private untold: readonly TeamExemption[] = [];
  private readonly uses = new Map<string | undefined, Map<string, Use>>();

  constructor(
    private readonly ancestry: Ancestry,
    private readonly environment: Environment,
    private readonly policies: readonly string[],
  ) {
    this.team = teamEntries(environment, 0, policies);
  }

  /** The engine shows a policy's options to that policy alone, so this is learnt only when it first runs. */
  allowTeams(days: number): void {
    this.team = teamEntries(this.environment, days, this.policies);
    this.untold = this.team.allowed.filter((each) => inForce(each, this.environment.now));
  }

  standing({ rule, options: { exemptions = [] } }: Exemptible, urn: string | undefined): Standing {
    const { allowed, refused } = this.team;
    if (exemptions.length + allowed.length + refused.length === 0) return {};
    const lineage = this.ancestry.lineageOf(urn ?? "");
    const own = allowed.filter(({ policy }) => policy === rule.name);
    const standing = standingOf(lineage, [...exemptions, ...own], this.environment.now);
    if (standing.exemption !== undefined) return standing;
    const meant = refused.filter(takesIn(lineage)).find(({ policy = rule.name }) => policy === rule.name);
    return meant === undefined ? standing : { ...standing, refusal: meant.why };
  }

  /** The same for a finding or a gap that is really there, so that an exemption which covers it is in use. */
  apply(policy: Exemptible, urn: string | undefined, wording?: string): Standing {
    const standing = this.standing(policy, urn);
    const { exemption } = standing;
    if (exemption === undefined) return standing;

    const { exemptions = [] } = policy.options;
    const lineage = this.ancestry.lineageOf(urn ?? "");
    for (const each of exemptions.filter(takesIn(lineage)))
      if (inForce(each, this.environment.now)) this.used.add(each);
    const { name } = policy.rule;
    const uses = this.uses.get(urn) ?? new Map<string, Use>();
    if (name !== EXEMPTIONS_POLICY && exemptions.includes(exemption) && uses.get(name)?.wording === undefined)
      this.uses.set(urn, uses.set(name, { policy: name, exemption, wording }));
    return standing;
  }

  hasUses(urn: string): boolean {
    return this.uses.has(urn);
  }

  /** Each piece of news is handed out once. */
  take(urn: string | undefined, isStack: boolean): ExemptionNews {
    const news = { own: isStack ? this.untold : [], uses: [...(this.uses.get(urn)?.values() ?? [])] };
    if (isStack) this.untold = [];
    this.uses.delete(urn);
    return news;
  }

  /** The URNs that there is news of. */
  get waiting(): (string | undefined)[] {
    return [...this.uses.keys()];
  }
}
