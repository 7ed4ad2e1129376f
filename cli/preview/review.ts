import { basename } from "node:path";
import { DAY_IN_MS, dayOf } from "../../core/days";
import { nodesEnded } from "../../core/loss";
import { sentences } from "../../core/text";
import { nameOf, placeOf } from "../../core/urn";
import { CONFIG_NAME } from "../config-file";
import { blocks, type ReportedFinding } from "../result";
import type { AcceptOptions } from "./accept";
import { isProtection } from "./protect";

const DAYS = 7;

interface Review extends AcceptOptions {
  readonly now: Date;
  /** The config in use. */
  readonly file: string | null;
}

/** Gives a blocking loss the exemption that lets just that loss through, for a team to commit. */
export function withReviewFix<Each extends ReportedFinding>(
  finding: Each,
  { now, file, reason = "This loss is planned." }: Review,
): Each {
  const { policy, messageId, urn, loss, fixes, message } = finding;
  if (!blocks(finding) || urn === null || (loss === null && !isProtection(finding))) return finding;
  const expires = dayOf(new Date(now.getTime() + DAYS * DAY_IN_MS));
  const exemption = {
    ...placeOf(urn),
    resource: nameOf(urn),
    messageId,
    maxNodesLost: loss ? nodesEnded(loss) : undefined,
    expires,
    reason,
  };
  const text = `To accept it in review, commit this exemption in ${file === null ? CONFIG_NAME : basename(file)}.`;
  const code = `{ "${policy}": { "exemptions": [\n  ${JSON.stringify(exemption)}\n] } }`;
  return {
    ...finding,
    message: sentences(message, text),
    fixes: [...fixes, { id: "exemptInReview", text, code, safety: "loses-nodes" }],
  };
}
