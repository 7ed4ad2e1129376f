import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PolicyConfig } from "../../core/config";
import { checkStack } from "../../core/driver";
import { receiptText, spendReceipt } from "../../hosts/receipt-file";
import { rulesWith } from "../../hosts/rules";
import { resourcesOf } from "../../hosts/state/resources";
import { scratchFolder } from "../../tools/engine/files";
import { assertFindings, findingOf } from "../support/findings";
import { nodeGroup, scaling } from "../support/resources";
import { expectationOf, urnOf } from "../support/steps";
import { passes, restoringEnvironment } from "../support/table";

const [STACK, GROUP] = ["pulumi:pulumi:Stack", "aws:eks/nodeGroup:NodeGroup"];
const judged = findingOf("update-judged", "mandatory", "shop-dev");
const FIX = "Apply it with clusterguard, which judges it first. Run `clusterguard up --stack dev`.";
const sizes = { "scalingConfig.minSize": 1, "scalingConfig.desiredSize": null, "scalingConfig.maxSize": 5 };
const RECEIPT = {
  stack: "shop/dev",
  judgedAt: "2030-01-01T00:00:00Z",
  sizes: { [urnOf(GROUP, "web")]: sizes },
};

function audit(settings, inputs, name = "web", ofUpdate = {}) {
  const resources = resourcesOf([
    { urn: urnOf(STACK, "shop-dev"), type: STACK },
    { urn: urnOf(GROUP, name), type: GROUP, inputs },
  ]);
  const environment = { now: new Date(), stackConfig: {}, projectFolders: [], ...ofUpdate };
  const config = new PolicyConfig({ "update-judged": settings }, "advisory");
  return checkStack(rulesWith(), config, resources, environment);
}

async function update(receipt, inputs = scaling(1, 2, 5), name = "web", stacks = ["dev"]) {
  return (await audit({ stacks }, inputs, name, { spendReceipt: () => receipt })).findings.map(expectationOf);
}

describe("update-judged", () => {
  for (const [why, problem] of Object.entries({
    missing: "clusterguard has not judged this update, so it may end running nodes.",
    otherStack: "The receipt for this update is that of another stack.",
    old: "The receipt for this update is over an hour old.",
    spent: "The receipt has served another update already.",
  }))
    it(`refuses an update whose receipt is ${why}`, async () =>
      assertFindings(await update(why), [judged("notJudged", { why }).says(`${problem} ${FIX}`)]));

  it("refuses a size that was edited since", async () =>
    assertFindings(await update(RECEIPT, scaling(1, 2, 6)), [
      judged("sizeNotJudged", { size: "scalingConfig.maxSize = 6" }, "web").says(
        `scalingConfig.maxSize is 6, which is not the size that was judged. ${FIX}`,
      ),
    ]));
  it("passes a size that was unknown, a pool that was in no preview, and another stack", async () => {
    const runs = [
      update(RECEIPT, scaling(1, 4, 5)),
      update(RECEIPT, scaling(2, 2, 9), "late"),
      update("missing", undefined, "web", ["prod*"]),
    ];
    assert.deepEqual(await Promise.all(runs), [[], [], []]);
  });

  describe("and the command that another policy's fix gives", () => {
    const target = `--target ${urnOf(GROUP, "web")}`;
    const [direct, guarded] = [
      `pulumi up --refresh --stack dev ${target}`,
      `clusterguard up --stack dev -- --refresh ${target}`,
    ];
    const exempting = (resource, terms = {}) => ({
      stacks: ["dev"],
      exemptions: [{ resource, reason: "Broken.", ...terms }],
    });
    for (const [title, settings, command] of [
      ["in a stack that it guards", { stacks: ["shop/d*"] }, guarded],
      ["where only a pool is exempt", exempting("web"), guarded],
      ["where the stack is exempt", exempting("shop-dev"), direct],
      ["where it is exempt from the refusal", exempting("shop-dev", { messageId: "notJudged" }), direct],
      ["where only its sizes are exempt", exempting("shop-dev", { messageId: "sizeNotJudged" }), guarded],
      ["where only a loss is exempt", exempting("shop-dev", { maxNodesLost: 3 }), guarded],
      ["in another stack", { stacks: ["prod*"] }, direct],
      ["when it is disabled", { stacks: ["dev"], enforcementLevel: "disabled" }, direct],
    ] as const)
      it(`is that of ${command.split(" ")[0]} ${title}`, async () => {
        const { findings } = await audit(settings, scaling(1, 6, 5));
        const commands = findings.flatMap(({ fixes }) => fixes.filter(({ isCommand }) => isCommand));
        assert.deepEqual(
          commands.map(({ code }) => code),
          [command],
        );
      });
  });

  describe("in a local test that an update has started", () => {
    restoringEnvironment({ PULUMI_NODEJS_DRY_RUN: "false" });
    passes("every stack", {
      resources: [nodeGroup(scaling(1, 2, 3))],
      config: { "update-judged": { stacks: ["*"] } },
    });
  });
});

describe("a receipt's file", () => {
  const spender = (text = receiptText(RECEIPT)) => {
    const file = join(scratchFolder(), "receipt");
    writeFileSync(file, text);
    return (by, seconds, stack = "shop/dev") =>
      spendReceipt(file, stack, { by, at: Date.parse(RECEIPT.judgedAt) + seconds * 1000 });
  };
  it("serves each pack of one update once", () => {
    const spend = spender();
    assert.deepEqual(
      [spend("a", 1, "shop/prod"), spend("a", 1), spend("b", 2), spend("a", 3), spend("c", 99)],
      ["otherStack", RECEIPT, RECEIPT, "spent", "spent"],
    );
  });
  it("lasts an hour, and no other file is one", () =>
    assert.deepEqual(
      [
        spender()("a", 3600),
        spender("")("a", 1),
        spender("{}")("a", 1),
        spendReceipt(undefined, "shop/dev", { by: "a", at: 0 }),
      ],
      ["old", "missing", "missing", "missing"],
    ));
});
