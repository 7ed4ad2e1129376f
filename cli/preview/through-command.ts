import type { ReportedFinding } from "../result";

const REFRESHED_UPDATE = /(^|Run `)pulumi up --refresh (--stack \S+) /g;

/** Whoever applies updates with the command gets no fix that goes round it, which update-judged would refuse. */
export function throughCommand<Each extends ReportedFinding>(finding: Each): Each {
  const reworded = (text: string): string =>
    text.replace(REFRESHED_UPDATE, "$1clusterguard up $2 -- --refresh ");
  return {
    ...finding,
    message: reworded(finding.message),
    fixes: finding.fixes.map((fix) => ({ ...fix, code: fix.code === null ? null : reworded(fix.code) })),
  };
}
