import { closeSync, openSync, readSync, statSync } from "node:fs";
import { cleanMessage, counted } from "../../core/text";
import type { ReportedFinding } from "../result";
import { jsonLines } from "./json-lines";
import { PACK_NAME } from "./pack-log";

interface PolicyEvent {
  readonly policyName: string;
  readonly policyPackName: string;
  readonly policyPackVersion: string;
  readonly enforcementLevel: string;
  readonly resourceUrn?: string;
  /** The policy's description, then a line break and the pack's own words, if it gave any. */
  readonly message: string;
  readonly exceptions?: readonly { readonly reason?: string }[] | null;
}

const STEP = /"resourcePreEvent":\{"metadata":\{"op":"(refresh|same|create|update|replace|delete)"/g;
const COLOUR_TAG = /<\{%[\w ]+%\}>/g;

/** The findings of every pack, as Pulumi has ruled on them. The digest has none. */
export async function readEventLog(path: string): Promise<ReportedFinding[]> {
  const findings: ReportedFinding[] = [];
  for await (const { policyEvent } of jsonLines<{ policyEvent?: PolicyEvent }>(path, '"policyEvent"'))
    if (policyEvent !== undefined) findings.push(findingOf(policyEvent));
  return findings;
}

function findingOf(event: PolicyEvent): ReportedFinding {
  const { policyName, policyPackName, policyPackVersion, enforcementLevel, resourceUrn = null } = event;
  const [description = "", ...words] = event.message.replace(COLOUR_TAG, "").trim().split(/\r?\n/);
  const message = cleanMessage(words.join(" ").trim() || description);
  const exception = event.exceptions?.[0];
  return {
    policy: policyName,
    messageId: null,
    level: enforcementLevel === "advisory" ? "advisory" : "mandatory",
    urn: resourceUrn,
    message,
    problem: message,
    fixes: [],
    position: null,
    related: [],
    loss: null,
    exemption:
      exception === undefined
        ? null
        : { kind: "exception", resource: resourceUrn ?? "", reason: exception.reason ?? "" },
    ...(policyPackName !== PACK_NAME && { pack: `${policyPackName}@${policyPackVersion}` }),
  };
}

/** Gives what Pulumi is doing, and to how many resources so far, from a log that is still being written. */
export function progressIn(path: string): () => string {
  const counts = { "reading the cloud": 0, previewing: 0 };
  let phase: keyof typeof counts | undefined;
  let start = 0;
  return () => {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size > start) {
      const [file, news] = [openSync(path, "r"), Buffer.alloc(size - start)];
      start += readSync(file, news, { position: start });
      closeSync(file);
      for (const [, op] of news.toString().matchAll(STEP))
        counts[(phase = op === "refresh" ? "reading the cloud" : "previewing")]++;
    }
    return phase === undefined ? "starting" : `${phase}, ${counted(counts[phase], "resource")} so far`;
  };
}
