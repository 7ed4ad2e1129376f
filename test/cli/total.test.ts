import assert from "node:assert/strict";
import { github } from "../../cli/reports/github";
import { markdown } from "../../cli/reports/markdown";
import { totalOf } from "../../cli/reports/outline";
import { sarif } from "../../cli/reports/sarif";
import { text } from "../../cli/reports/text";
import { finding, result, stack, urnOf } from "../support/results";

const losing = (nodesLost, pairs, findings = []) =>
  result(
    "preview",
    stack(findings, {
      nodesLost,
      losses: pairs.map(([running, left]) => ({ urn: urnOf("api"), running, left })),
    }),
  );

describe("the total of a preview", () => {
  const TOTALS = {
    "no nodes": losing(0, []),
    "1 node in 1 pool": losing(1, [[3, 2]]),
    "56 nodes in 2 pools": losing(56, [
      [30, 2],
      [30, 2],
    ]),
    "an unknown number of nodes in 1 pool": losing(0, [[null, 0]]),
    "28 nodes in 1 pool, and an unknown number in 2 more": losing(28, [
      [30, 2],
      [null, 0],
      [null, null],
    ]),
    "no nodes, as far as the preview shows": losing(0, [], [finding("shop", { messageId: "notRefreshed" })]),
  };
  for (const [total, report] of Object.entries(TOTALS))
    it(`says ${total}`, () => assert.deepEqual(totalOf(report), [`This update ends ${total}.`]));

  it("is left out where there is no sum, as after an error", () =>
    assert.deepEqual(totalOf(result("preview", stack([], { error: "It failed." }))), []));

  it("starts every report", () => {
    const report = losing(28, [[30, 2]], [finding("api")]);
    const [notification] = JSON.parse(sarif(report)).runs[0].invocations[0].toolExecutionNotifications;
    assert.deepEqual(
      [
        text(report).split("\n")[0],
        github(report).split("\n")[0],
        markdown(report).split("\n\n")[1],
        notification.message.text,
      ],
      Array(4).fill("This update ends 28 nodes in 1 pool."),
    );
  });
});
