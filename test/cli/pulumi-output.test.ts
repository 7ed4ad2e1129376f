import assert from "node:assert/strict";
import { asidesOf, digestIn, failureOf } from "../../cli/preview/pulumi-output";
import { finding, urnOf } from "../support/results";

const said = (severity, message, urn?) => ({ severity, message: `${message}\n`, urn });
const CLOSING = said("error", "error: preview failed");
const output = (diagnostics, changes = {}) => ({
  digest: { steps: [], diagnostics },
  events: [finding("api")],
  exitCode: 255,
  stderr: "",
  isInterrupted: false,
  ...changes,
});

describe("what Pulumi prints", () => {
  it("holds the digest among other lines", () => {
    const digest = { steps: [{ op: "same", urn: "a\n}" }] };
    const text = `Installing policy pack {acme}...\n${JSON.stringify(digest, undefined, 4)}\nDone.\n`;
    assert.deepEqual(digestIn(Buffer.from(text)), digest);
    assert.equal(digestIn(Buffer.from(text.slice(0, 80))), undefined);
  });

  it("is a whole preview if only a finding failed it", () => {
    assert.equal(failureOf(output([CLOSING])), undefined);
  });

  it("is a failure in every other case, even beside a finding that blocks", () => {
    const protects = said("error", "error: it is protected", urnOf("web"));
    assert.deepEqual(
      [
        output([protects, CLOSING]),
        output([CLOSING], { events: [finding("api", { level: "advisory" })] }),
        output([]),
        output([], { digest: undefined, exitCode: null }),
        output([], { stderr: "Logging in\nerror: no changes were expected\n" }),
      ].map((each) => failureOf(each)),
      [
        "aws:eks/nodeGroup:NodeGroup (web): error: it is protected",
        "Pulumi exited with code 255.",
        "Pulumi exited with code 255.",
        "Pulumi was killed.",
        "error: no changes were expected",
      ],
    );
  });

  it("is passed on as its warnings, and in full after a failure", () => {
    const all = output([said("info", "A log line."), said("warning", "warning: old"), CLOSING]);
    assert.deepEqual(asidesOf(all, false), ["warning: old"]);
    assert.deepEqual(asidesOf(all, true), ["A log line.", "warning: old", "error: preview failed"]);
  });
});
