import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { isObject, parseJson } from "../core/json";
import type { NoReceipt, Receipt } from "../core/receipt";

// A receipt is the first line of its file. Each pack that uses it adds a line, since one update may run several.

export const RECEIPT_VARIABLE = "CLUSTERGUARD_RECEIPT";

const LONGEST_WAIT_MS = 60 * 60 * 1000;
/** The packs of one update are all shown the stack's own resource within this time. */
const ONE_UPDATE_MS = 60 * 1000;

interface Use {
  /** The folder of the pack. */
  readonly by: string;
  readonly at: number;
}

export function receiptText(receipt: Receipt): string {
  return `${JSON.stringify(receipt)}\n`;
}

export function spendReceipt(file: string | undefined, stack: string, use: Use): Receipt | NoReceipt {
  if (!file || !existsSync(file)) return "missing";
  const linesOf = (): unknown[] => readFileSync(file, "utf8").trim().split("\n").map(parseJson);
  const [receipt] = linesOf() as (Receipt | undefined)[];
  if (!isObject(receipt?.sizes)) return "missing";
  if (receipt.stack !== stack) return "otherStack";
  if (!(use.at - Date.parse(receipt.judgedAt) < LONGEST_WAIT_MS)) return "old";
  // Of two updates that start at once, the second reads the first one's line.
  appendFileSync(file, `${JSON.stringify(use)}\n`);
  const uses = linesOf().slice(1) as Use[];
  const isSpent =
    uses.filter(({ by }) => by === use.by).length > 1 || uses.some(({ at }) => use.at - at > ONE_UPDATE_MS);
  return isSpent ? "spent" : receipt;
}
