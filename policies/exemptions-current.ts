import { daysUntil } from "../core/days";
import type { OptionSchema } from "../core/exemption-schema";
import { safe } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { EXEMPTIONS_POLICY, TEAM_KEY } from "../core/team-exemptions";
import { counted, quote } from "../core/text";

interface Notice {
  readonly policy: string;
  readonly resource: string;
  readonly reason: string;
  readonly expires: string;
}

interface Ending extends Notice {
  readonly days: number;
  /** The finding that will come back. Undefined if the exemption covers only what could not be checked. */
  readonly finding: string | undefined;
}

const days = (description: string): OptionSchema<number> => ({ type: "integer", minimum: 0, description });

const endExemption = safe("endExemption", "Mend what it covers, and take it out.");

const messages: MessagesFor<{ expiring: Ending; teamExemption: Notice }> = {
  expiring: ({ policy, resource, reason, expires, days, finding }) => [
    `The exemption from ${policy} for ${quote(resource)} ends on ${expires}, ${days === 0 ? "today" : `in ${counted(days, "day")}`}.`,
    `Its reason: ${quote(reason.replace(/\.$/, ""))}.`,
    endExemption,
    finding !== undefined && `After that day, this finding comes back: ${finding}`,
  ],
  teamExemption: ({ policy, resource, reason, expires }) => [
    `This stack exempts ${quote(resource)} from ${policy} until ${expires}, under ${TEAM_KEY} in its own config. Its reason: ${quote(reason.replace(/\.$/, ""))}.`,
    endExemption,
  ],
};

export const exemptionsCurrent = defineRule({
  name: EXEMPTIONS_POLICY,
  displayName: "Exemptions stay in sight",
  description: "An exemption is about to end, or is the stack's own.",
  level: "advisory",
  neverBlocks: true,
  readsStackConfig: true,
  severity: "low",
  tags: ["exemptions"],
  remediationSteps:
    "The finding that the exemption covers has its own fix, which is due before the last day.",
  options: {
    warnDays: days("How many days before an exemption ends the stacks that rely on it are warned."),
    teamDays: days("How many days ahead a stack's own exemption may end. At 0, no stack can exempt itself."),
  },
  messages,
  exemptions({ own, uses }, context) {
    for (const { policy, resource, reason, expires } of own)
      context.report("teamExemption", { policy, resource, reason, expires });

    const { warnDays = -1 } = context.options;
    for (const { policy, exemption, wording } of uses) {
      const { resource, reason, expires } = exemption;
      if (expires === undefined) continue;
      const days = daysUntil(expires, context.environment.now);
      if (days <= warnDays)
        context.report("expiring", { policy, resource, reason, expires, days, finding: wording });
    }
  },
});
