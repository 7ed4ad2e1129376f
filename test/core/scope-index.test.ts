import assert from "node:assert/strict";
import fc from "fast-check";
import { namesAny, takesIn } from "../../core/exemptions";
import { ScopeIndex } from "../../core/scope-index";

const urnOf = (name: string, stack = "a") =>
  `urn:pulumi:${stack}::shop::aws:eks/nodeGroup:NodeGroup::${name}`;

describe("a pattern for resources", () => {
  it("matches a URN only if it looks like one", () =>
    assert.deepEqual(
      ["*node*", "*shop*", "*eb", "*::shop::*", "urn:*"].map((pattern) => namesAny(pattern, [urnOf("web")])),
      [false, false, true, true, true],
    ));

  it("is found by the index just where it matches", () => {
    const text = (...signs: string[]) =>
      fc.string({ unit: fc.constantFrom(...signs), minLength: 1, maxLength: 3 });
    const [name, pattern] = [text("a", "b"), text("a", "b", "*")];
    const resource = fc.oneof(
      pattern,
      pattern.map((each) => urnOf(each)),
      pattern.map((each) => `*::${each}`),
    );
    const scopes = fc.array(fc.record({ resource, stack: pattern }, { requiredKeys: ["resource"] }), {
      size: "medium",
    });
    fc.assert(
      fc.property(scopes, fc.array(name, { minLength: 1, maxLength: 3 }), name, (all, names, stack) => {
        const lineage = names.map((each) => urnOf(each, stack));
        assert.deepEqual(new ScopeIndex(all).takingIn(lineage), all.filter(takesIn(lineage)));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
