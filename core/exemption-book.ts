import type { Ancestry } from "./ancestry";
import {
  type Exemption,
  inForce,
  meetsTerms,
  type Occasion,
  type Standing,
  standingOf,
  takesIn,
} from "./exemptions";
import type { Environment } from "./reader";
import { ScopeIndex } from "./scope-index";
import { EXEMPTIONS_POLICY, type TeamEntries, teamEntries, type TeamExemption } from "./team-exemptions";
import { counted, quote } from "./text";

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

/** An audit uses one list for every stack. */
const indexes = new WeakMap<readonly Exemption[], ScopeIndex<Exemption>>();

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

  /** Whether the resource is exempt, without using the exemption. A remediation has no occasion, so there terms do not count. */
  spares(policy: Exemptible, urn: string, occasion?: Occasion): boolean {
    return this.meantFor(policy, urn)
      .flat()
      .some((each) => inForce(each, this.environment.now) && (!occasion || meetsTerms(each, occasion)));
  }

  /** The standing of a finding, or of a gap if there is none. An exemption that covers either is in use. */
  apply(policy: Exemptible, urn: string | undefined, finding?: Occasion & { wording: string }): Standing {
    const { now } = this.environment;
    const isFor = takesIn(this.ancestry.lineageOf(urn ?? ""));
    const [exemptions, ofTeam] = this.meantFor(policy, urn ?? "");
    const meant = [...exemptions, ...ofTeam];
    const fitting = meant.filter((each) => meetsTerms(each, finding));
    const standing = standingOf(fitting, now);
    const { exemption } = standing;
    if (exemption === undefined) {
      const refused = this.team.refused
        .filter(isFor)
        .find(({ policy: name }) => (name ?? policy.rule.name) === policy.rule.name);
      const refusal =
        refused?.why ??
        tooSmall(
          meant.filter((each) => inForce(each, now)),
          finding,
        );
      return refusal === undefined ? standing : { ...standing, refusal };
    }

    for (const each of fitting) if (exemptions.includes(each) && inForce(each, now)) this.used.add(each);
    const { name } = policy.rule;
    const uses = this.uses.get(urn) ?? new Map<string, Use>();
    if (name !== EXEMPTIONS_POLICY && exemptions.includes(exemption) && uses.get(name)?.wording === undefined)
      this.uses.set(urn, uses.set(name, { policy: name, exemption, wording: finding?.wording }));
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

  /** Those of the config, and those of the stack. */
  private meantFor({ rule, options: { exemptions } }: Exemptible, urn: string): [Exemption[], Exemption[]] {
    const lineage = this.ancestry.lineageOf(urn);
    const ofTeam = this.team.allowed.filter(({ policy }) => policy === rule.name).filter(takesIn(lineage));
    if (exemptions === undefined) return [[], ofTeam];
    const index = indexes.get(exemptions) ?? new ScopeIndex(exemptions);
    indexes.set(exemptions, index);
    return [index.takingIn(lineage), ofTeam];
  }
}

function tooSmall(exemptions: readonly Exemption[], finding: Occasion | undefined): string | undefined {
  const limited =
    finding?.loss && exemptions.find((each) => meetsTerms({ ...each, maxNodesLost: undefined }, finding));
  return (
    limited &&
    `The exemption for ${quote(limited.resource)} covers only a known loss of at most ${counted(limited.maxNodesLost ?? 0, "node")}.`
  );
}
