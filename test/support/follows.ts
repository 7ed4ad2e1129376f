import assert from "node:assert/strict";
import type { Fix } from "../../core/fix";
import type { Finding } from "../../testing";
import { record } from "./ledger";

/** What a fix is tried on. A fix of the set-up changes the pack's config or environment, and no resource. */
export type Subject = "a new resource" | "a running resource" | "the set-up";

/** Whether a message holds a fix, whatever names were filled in. */
export function gives(message: string, fix: Fix) {
  const parts = fix(...Array(fix.length).fill("\0")).split("\0");
  return new RegExp(parts.map((part) => part.replace(/[^\w ]/g, "\\$&")).join(".+"), "i").test(message);
}

interface Found extends Pick<Finding, "policy" | "message"> {
  readonly messageId?: string;
  /** Set if the finding is let through. */
  readonly exemption?: object;
}

/**
 * A test that does what a fix says. Its body hands `compare` the findings from before the fix, one of which must
 * give it, and those from after. Whether each that gave it is gone goes into the ledger, once the test has passed.
 */
export function follows(
  fix: Fix,
  subject: Subject,
  title: string,
  body: (compare: (before: Found[], after: Found[]) => void) => Promise<void> | void,
) {
  it(`follows ${fix.name} on ${subject}: ${title}`, async () => {
    const comparisons: [Found[], Found[]][] = [];
    await body((before, after) => comparisons.push([before, after]));
    const messages = comparisons.flatMap(([before]) => before.map(({ message }) => message));
    assert.ok(
      messages.some((message) => gives(message, fix)),
      `No finding gave ${fix.name}:\n${messages.join("\n")}`,
    );

    for (const [before, after] of comparisons) {
      for (const { policy, messageId, message } of before.filter((each) => gives(each.message, fix))) {
        assert.ok(messageId, `The finding has no message id: ${message}`);
        // Without its id, any finding of the policy may be the same one.
        const stays = after.some(
          (each) => !each.exemption && each.policy === policy && (each.messageId ?? messageId) === messageId,
        );
        record({ kind: "followed", messageId, fix: fix.name, subject, isCleared: !stays });
      }
    }
  });
}
