import assert from "node:assert/strict";
import { inspect } from "node:util";
import { deferralOf, deferred } from "../../hosts/crossguard/deferred";

/** Each is the first thing that is done to the object. */
const TOUCHES = {
  "a read": (object) => object.a,
  "a write": (object) => (object.a = 3),
  "`in`": (object) => ["a" in object, "c" in object],
  "a list of its keys": (object) => Reflect.ownKeys(object),
  "a descriptor": (object) => Object.getOwnPropertyDescriptor(object, "b"),
  "a new property": (object) => Reflect.defineProperty(object, "a", { value: 4 }),
  "`delete`": (object) => delete object.a,
  freezing: (object) => Object.isFrozen(Object.freeze(object)),
  JSON: (object) => JSON.stringify(object),
  "`console.log`": (object) => inspect(object),
};

describe("a deferred object", () => {
  const plain = (a: number) => ({ a, b: [2] });

  for (const [title, touch] of Object.entries(TOUCHES)) {
    it(`is like a plain one after ${title}`, () => {
      const [object, twin] = [deferred(1, plain), plain(1)];
      assert.deepEqual(touch(object), touch(twin));
      assert.deepEqual(Object.getOwnPropertyDescriptors(object), Object.getOwnPropertyDescriptors(twin));
    });
  }

  it("is made once, and not for a look at its source", () => {
    let made = 0;
    const object = deferred(1, (a) => plain(a + made++));
    assert.deepEqual([deferralOf(object).source, deferralOf(object).isMade, made], [1, false, 0]);
    assert.deepEqual([object.a, object.a, deferralOf(object).isMade, made], [1, 1, true, 1]);
    assert.equal(deferralOf(plain(1)), undefined);
  });
});
