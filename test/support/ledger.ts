import { appendFileSync } from "node:fs";

// What the passing tests of every command have proved. `.ci/run` names the file, and test/check-ledger.ts reads it.

export type Entry =
  | { readonly kind: "worded"; readonly messageId: string; readonly fixes: readonly string[] }
  | {
      readonly kind: "followed";
      readonly messageId: string;
      readonly fix: string;
      readonly subject: string;
      /** Whether the finding that gave the fix was gone afterwards. */
      readonly isCleared: boolean;
    };

export function record(entry: Entry) {
  if (process.env.TEST_LEDGER) appendFileSync(process.env.TEST_LEDGER, `${JSON.stringify(entry)}\n`);
}
