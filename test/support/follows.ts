import assert from "node:assert/strict";
import type { Finding } from "../../testing";
import { record } from "./ledger";

/** What a fix is tried on. A fix of the set-up changes the pack's config or environment, and no resource. */
export type Subject = "a new resource" | "a running resource" | "the set-up";

interface Found extends Pick<Finding, "policy" | "message"> {
  readonly messageId?: string;
  readonly fixes?: readonly { readonly id: string }[];
  /** Set if the finding is let through. */
  readonly exemption?: object;
}

/**
 * A test that does what the fix with this id says. Its body hands `compare` the findings from before the fix, one of which must
 * give it, and those from after. Whether each that gave it is gone goes into the ledger, once the test has passed.
 */
export function follows(
  fix: string,
  subject: Subject,
  title: string,
  body: (compare: (before: Found[], after: Found[]) => void) => Promise<void> | void,
) {
  const givesIt = ({ fixes = [] }: Found) => fixes.some(({ id }) => id === fix);
  it(`follows ${fix} on ${subject}: ${title}`, async () => {
    const comparisons: [Found[], Found[]][] = [];
    await body((before, after) => comparisons.push([before, after]));
    const messages = comparisons.flatMap(([before]) => before.map(({ message }) => message));
    assert.ok(
      comparisons.some(([before]) => before.some(givesIt)),
      `No finding gave ${fix}:\n${messages.join("\n")}`,
    );

    for (const [before, after] of comparisons) {
      for (const { policy, messageId, message } of before.filter(givesIt)) {
        assert.ok(messageId, `The finding has no message id: ${message}`);
        // Without its id, any finding of the policy may be the same one.
        const stays = after.some(
          (each) => !each.exemption && each.policy === policy && (each.messageId ?? messageId) === messageId,
        );
        record({ kind: "followed", messageId, fix, subject, isCleared: !stays });
      }
    }
  });
}
