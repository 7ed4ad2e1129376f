import assert from "node:assert/strict";
import { Field } from "../../core/field";
import { ENCRYPTED } from "../../core/wire";
import { wireArchive, wireAsset } from "../support/assets";

describe("a field", () => {
  it("reads a switch that is given as text", () => {
    const flags = Field.root({ list: ["true", "false", "yes"] }).at("list").items;
    assert.deepEqual(
      flags.map(({ flag }) => flag),
      [true, false, undefined],
    );
  });

  it("keeps an odd key out of the path that messages show", () => {
    const [item] = Field.root({ env: { "a b": [{ key: 1 }] } }).at("env", "a b").items;
    assert.equal(item.at("key").path, "env.*[0].key");
    assert.equal(item.at("key").exactPath, 'env["a b"][0].key');
  });

  it("takes a value that is still encrypted for a secret", () => {
    const inputs = Field.root({ token: ENCRYPTED, name: "web" });
    assert.deepEqual([inputs.at("token").isSecret, inputs.at("name").isSecret], [true, false]);
  });

  it("knows an asset of which only the hash is left", () => {
    const inputs = Field.root({
      lost: wireAsset({ hash: "ab" }),
      whole: wireAsset({ hash: "ab", text: "a" }),
      plain: { hash: "ab" },
    });
    assert.deepEqual(
      inputs.keys.filter((key) => inputs.at(key).isOnlyAHash),
      ["lost"],
    );
  });

  it("hides internal keys at any depth as the engine does, but not an archive's files", () => {
    const inputs = Field.root({
      __provider: "code",
      nested: { __defaults: [], last__: 1 },
      code: wireArchive({ assets: { "__main__.py": {} } }),
    }).withoutInternal();
    assert.deepEqual(inputs.keys, ["nested", "code"]);
    assert.equal(inputs.at("__provider").isAbsent, true);
    assert.deepEqual(inputs.at("nested").keys, ["last__"]);
    assert.deepEqual(inputs.at("code", "assets").keys, ["__main__.py"]);
  });

  it("goes on taking a host's wrapping off, in each view of itself", () => {
    const unwrap = (value) => value.wrapped ?? value;
    const inputs = Field.root({ size: { wrapped: 3 } }, { unwrap });
    assert.equal(inputs.withoutInternal().at("size").number, 3);
    assert.equal(inputs.asRoot({ size: 1 }).at("size").number, 3);
  });
});
