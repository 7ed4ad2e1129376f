import assert from "node:assert/strict";
import { Field } from "../../core/field";
import { ENCRYPTED, UNKNOWN } from "../../core/wire";
import { differences, fieldAt, isAlike } from "../../core/differences";

const fieldOf = (value: unknown) => Field.root({ value }).at("value");

describe("two versions of a resource", () => {
  const differing = (before: object, after: object, ignoreChanges: string[] = []) =>
    [...differences(Field.root(before), Field.root(after, { ignoreChanges }))].map(({ path }) => path);

  for (const [title, before, after, paths] of [
    ["the innermost property", { a: { b: 1, c: 2 } }, { a: { b: 1, c: 3 } }, ["a.c"]],
    ["a default that is written out", {}, { a: false }, ["a"]],
    ["a map as a whole", { labels: { a: "1" } }, { labels: { a: "2" } }, ["labels"]],
    ["the first item of a list", { pools: [] }, { pools: [{ size: 1 }] }, ["pools[0]"]],
    ["the last item of a list", { pools: [{ size: 1 }] }, { pools: [] }, ["pools[0]"]],
    ["a block that is not known yet, as a whole", { a: { b: 1 } }, { a: UNKNOWN }, ["a"]],
    ["a value that was unknown and still is", { a: UNKNOWN }, { a: UNKNOWN }, ["a"]],
    ["a value that becomes a secret", { a: 1 }, { a: ENCRYPTED }, ["a"]],
    ["a block that was a secret", { a: ENCRYPTED }, { a: { b: 1 } }, ["a"]],
    ["nothing, with two masked secrets", { a: ENCRYPTED }, { a: ENCRYPTED }, []],
    ["nothing, with a list in another order", { zones: ["a", "b"] }, { zones: ["b", "a"] }, []],
    ["nothing, with a provider's own notes", { __defaults: ["a"] }, { __defaults: [] }, []],
  ] as const) {
    it(`differ in ${title}`, () => assert.deepEqual(differing(before, after), paths));
  }

  it("do not differ in what the new one ignores", () =>
    assert.deepEqual(differing({ a: 1, b: 1 }, { a: 2, b: 2 }, ["a"]), ["b"]));
});

describe("two values, as a provider sees them", () => {
  for (const [one, other] of [
    [undefined, ""],
    [undefined, 0],
    [undefined, { a: false, b: {} }],
    [3, "3"],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1, c: "" },
    ],
  ]) {
    it(`are alike as ${JSON.stringify(one)} and ${JSON.stringify(other)}`, () =>
      assert.equal(isAlike(fieldOf(one), fieldOf(other)), true));
  }

  for (const [one, other] of [
    [undefined, UNKNOWN],
    [undefined, ENCRYPTED],
    [UNKNOWN, ENCRYPTED],
    [{ a: 1 }, { b: 1 }],
    [{ a: 1 }, { a: 2 }],
    [["a", "b"], ["a,b"]],
  ]) {
    it(`differ as ${JSON.stringify(one)} and ${JSON.stringify(other)}`, () =>
      assert.equal(isAlike(fieldOf(one), fieldOf(other)), false));
  }
});

describe("the field at a path", () => {
  const inputs = () =>
    Field.root({
      pools: Array.from({ length: 12 }, (_, size) => ({ size })),
      ports: { 80: "web" },
      later: UNKNOWN,
    });

  it("may be in any item of a list", () => assert.equal(fieldAt(inputs(), "pools[11].size").number, 11));
  it("is absent past the list's end", () => assert.equal(fieldAt(inputs(), "pools[12].size").isAbsent, true));
  it("may have a number for a key", () => assert.equal(fieldAt(inputs(), "ports.80").string, "web"));
  it("is unknown in a list that is", () => assert.equal(fieldAt(inputs(), "later[0].size").isUnknown, true));
});
