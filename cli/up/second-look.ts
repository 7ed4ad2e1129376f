import { join } from "node:path";
import { counted } from "../../core/text";
import type { Outlook } from "../../hosts/preview/outlook";
import { jsonLines } from "../preview/json-lines";
import { FOR_EVENT_LOG, inPrivateFolder } from "../preview/run-pulumi";
import { runPulumi } from "../pulumi-process";
import { whileShowing } from "../terminal";
import type { UpFlags } from "./flags";

interface Reading {
  readonly urn: string;
  readonly old?: { readonly outputs?: object } | null;
  readonly new?: { readonly outputs?: object } | null;
}

/** Reads the pools that the update touches once more, and says whether each is as it was, in the cloud and in state. */
export async function arePoolsAsJudged(outlook: Outlook, { place, reading }: UpFlags): Promise<boolean> {
  const pools = new Map(outlook.touchedPools.map(({ urn, change }) => [change.previous?.urn ?? urn, change]));
  if (pools.size === 0) return true;
  return inPrivateFolder(async (folder) => {
    const log = join(folder, "events.jsonl");
    const args = [
      "refresh",
      "--preview-only",
      ...place,
      ...reading,
      ...targetFlags([...pools.keys()]),
      "--event-log",
      log,
    ];
    const { exitCode, isInterrupted } = await whileShowing(
      `Pulumi is reading ${counted(pools.size, "pool")} again`,
      runPulumi(args, FOR_EVENT_LOG, Infinity),
    );
    if (isInterrupted) throw new Error("The command was interrupted. Nothing was applied.");
    for await (const { resOutputsEvent } of jsonLines<{ resOutputsEvent?: { metadata: Reading } }>(
      log,
      '"resOutputsEvent"',
    )) {
      const { urn = "", old, new: now } = resOutputsEvent?.metadata ?? {};
      const { stored, live } = pools.get(urn) ?? {};
      if (
        stored &&
        live &&
        outlook.isAlike(stored, old?.outputs ?? {}) &&
        outlook.isAlike(live, now?.outputs ?? {})
      )
        pools.delete(urn);
    }
    return exitCode === 0 && pools.size === 0;
  });
}

/** A command line has a limit, and a read of everything only takes longer. */
function targetFlags(urns: readonly string[]): string[] {
  return urns.length > 200 ? [] : urns.map((urn) => `--target=${urn}`);
}
