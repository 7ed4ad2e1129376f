import { isPoolType } from "../clouds/all";
import { UP } from "../clouds/fixes";
import { writtenSizes } from "../clouds/pools";
import { isKnown, type KnownSize } from "../clouds/size";
import { describe } from "../clouds/wording";
import { safe } from "../core/fix";
import type { NoReceipt, Receipt } from "../core/receipt";
import { STACK_TYPE } from "../core/resource";
import { defineRule, type MessagesFor } from "../core/rule";
import { isChosen, stacks } from "./shared/stacks-option";

const WHY: Readonly<Record<NoReceipt, string>> = {
  missing: "clusterguard has not judged this update, so it may end running nodes.",
  otherStack: "The receipt for this update is that of another stack.",
  old: "The receipt for this update is over an hour old.",
  spent: "The receipt has served another update already.",
};

const applyThroughCommand = safe(
  "applyThroughCommand",
  "Apply it with clusterguard, which judges it first.",
  UP,
);

const messages: MessagesFor<{ notJudged: { why: NoReceipt }; sizeNotJudged: { size: KnownSize } }> = {
  notJudged: ({ why }) => [WHY[why], applyThroughCommand],
  sizeNotJudged: ({ size }) => [
    `${describe(size)}, which is not the size that was judged.`,
    applyThroughCommand,
  ],
};

/** For `once`. The first resource is the stack's own, so a refusal there comes before any change. */
const receipts = (): { spent?: Receipt } => ({});

export const updateJudged = defineRule({
  name: "update-judged",
  displayName: "Updates are judged",
  description: "An update must go through `clusterguard up`.",
  level: "mandatory",
  // A state has no update.
  needsPreview: true,
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Run `clusterguard up` in place of `pulumi up`.",
  options: { stacks },
  needsOption: "stacks",
  messages,
  guards: (context) => (isChosen(context) ? "notJudged" : undefined),
  covers: (type) => type === STACK_TYPE || isPoolType(type),
  resource(resource, context) {
    const { spendReceipt } = context.environment;
    if (spendReceipt === undefined || !isChosen(context)) return;
    if (resource.type === STACK_TYPE) {
      const receipt = spendReceipt(`${context.project}/${context.stack}`);
      if (typeof receipt === "string") context.report("notJudged", { why: receipt });
      else context.once(receipts).spent = receipt;
    }
    // A pool that is made inside an `apply` was in no preview.
    const judged = context.once(receipts).spent?.sizes[resource.urn];
    if (judged === undefined) return;
    for (const size of context.peek(writtenSizes, resource).filter(isKnown))
      if (!size.isIgnored && judged[size.path] !== null && judged[size.path] !== size.value)
        context.report("sizeNotJudged", { size });
  },
});
