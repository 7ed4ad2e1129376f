import assert from "node:assert/strict";
import { accept } from "../../cli/preview/accept";
import { finding, urnOf } from "../support/results";

describe("--accept", () => {
  const lost = (name, more = {}) => finding(name, { loss: { running: 30, left: 2 }, ...more });
  const kindsOf = ({ findings }) => findings.map(({ exemption }) => exemption?.kind);
  const accepting = (findings, ...patterns) => accept(findings, { accept: patterns }, {});

  it("marks the losses of each resource that a name, a URN or a pattern matches", () => {
    const acceptance = accepting(
      ["api", "api-2", "web", "job-a", "job-b"].map((name) => lost(name)),
      "api",
      urnOf("web"),
      "job-*",
    );
    assert.deepEqual(kindsOf(acceptance), ["accepted", undefined, "accepted", "accepted", "accepted"]);
    assert.deepEqual(acceptance.warnings, []);
  });

  it("covers the children of a parent, also those that are deleted, but not those of the stack", () => {
    const [stack, team] = [urnOf("shop-dev", "pulumi:pulumi:Stack"), urnOf("team", "acme:index:Team")];
    const state = (urn, parent) => ({ urn, type: "", parent });
    const steps = [
      { op: "same", urn: team, newState: state(team, stack) },
      { op: "delete", urn: urnOf("api"), oldState: state(urnOf("api"), team) },
      { op: "update", urn: urnOf("web"), newState: state(urnOf("web"), stack) },
    ];
    const acceptance = accept([lost("api"), lost("web")], { accept: ["team", "shop-dev"] }, { steps });
    assert.deepEqual(kindsOf(acceptance), ["accepted", undefined]);
  });

  it("lifts nothing but a loss, and warns of a pattern that lifts nothing", () => {
    const acceptance = accepting([finding("api", { messageId: "protected" })], "*");
    assert.deepEqual(kindsOf(acceptance), [undefined]);
    assert.deepEqual(acceptance.warnings, [
      '--accept "*" accepts nothing: it matches no resource with a finding of a loss.',
    ]);
  });

  it("does not warn of a pattern whose loss another pattern or an exemption has covered", () => {
    const exemption = { kind: "exemption", resource: "web", reason: "Meant." };
    const acceptance = accepting([lost("api"), lost("web", { exemption })], "a*", "api", "web");
    assert.deepEqual([kindsOf(acceptance), acceptance.warnings], [["accepted", "exemption"], []]);
  });

  it("puts the reason into the report, and warns of one that stands alone", () => {
    const [{ exemption }] = accept([lost("api")], { accept: ["a*"], reason: "Planned." }, {}).findings;
    assert.deepEqual(exemption, { kind: "accepted", resource: "a*", reason: "Planned." });
    assert.deepEqual(accept([], { reason: "Planned." }, {}).warnings, [
      "--reason has no effect without --accept.",
    ]);
  });
});
