import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Secret, unknownCheckingProxy } from "@pulumi/policy";
import * as pulumi from "@pulumi/pulumi";
import { createPolicies, defineRule } from "../../policies";
import { deferralOf } from "../../hosts/crossguard/deferred";
import {
  isClassOf,
  mockMonitorOf,
  ownCodec,
  unwrap,
  withOwnStore,
  withSecretsMarked,
} from "../../hosts/crossguard/sdk-internals";
import { checkProgram, checkResources } from "../../testing";
import { CHECKOUT, scratchFolder } from "../../tools/engine/files";
import {
  EMPTY_ASSET,
  HASH_ONLY_ARCHIVE,
  HASH_ONLY_ASSET,
  wireArchive,
  wireAsset,
  wireSecret,
} from "../support/assets";
import { unchecked } from "../support/findings";
import { finds, findingsOf, ofType, passes } from "../support/table";

const { AssetArchive, FileAsset, StringAsset } = pulumi.asset;
const SDK = dirname(require.resolve("@pulumi/policy"));
const object = ofType("aws:s3/bucketObject:BucketObject");
const lambda = (code, handler = "__index.handler") =>
  ofType("aws:lambda/function:Function")({ code, handler });
const struct = (wire) => ({ toJavaScript: () => wire });

const ASSETS = {
  empty: EMPTY_ASSET,
  emptyWithText: { ...EMPTY_ASSET, text: "" },
  hashOnly: HASH_ONLY_ASSET,
  hashOnlyArchive: HASH_ONLY_ARCHIVE,
  text: wireAsset({ hash: "1", text: "a" }),
  file: wireAsset({ hash: "2", path: "a.txt" }),
  remote: wireAsset({ hash: "3", uri: "file:///a.txt" }),
  folder: wireArchive({ hash: "4", path: "site" }),
  remoteArchive: wireArchive({ hash: "5", uri: "file:///a.zip" }),
  archive: wireArchive({
    hash: "6",
    assets: { a: EMPTY_ASSET, b: wireArchive({ assets: { c: HASH_ONLY_ASSET } }) },
  }),
  secret: wireSecret(wireArchive({ assets: { a: wireAsset({ text: "a" }) } })),
  deep: [{ inner: wireSecret([EMPTY_ASSET, 1, null]) }],
};

/** Another copy of the policy SDK, as a composed pack may have. */
function copyOfSdk() {
  const folder = scratchFolder();
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  const copy = join(folder, "pack/node_modules/@pulumi/policy");
  cpSync(SDK, copy, { recursive: true });
  return (file) => require(join(copy, file)); // eslint-disable-line @typescript-eslint/no-require-imports
}

describe("the SDK's internals", () => {
  describe("as the SDK has them", () => {
    let load;
    before(() => (load = copyOfSdk())("index.js"));

    it("still throw on empty and hash-only assets, and garble an archive", async () => {
      const { deserializeProperties, serializeProperties } = load("deserialize.js");
      for (const source of [EMPTY_ASSET, HASH_ONLY_ASSET, HASH_ONLY_ARCHIVE])
        assert.throws(() => deserializeProperties(struct({ source }), false), /Invalid (asset|archive)/);
      const { code } = await serializeProperties({ code: new AssetArchive({ a: new StringAsset("a") }) });
      assert.deepEqual(code.assets, ["a"]);
    });

    it("still throw on an empty asset in a program's mocks", () => {
      assert.throws(() => pulumi.runtime.deserializeProperty(wireAsset({ text: "" })), /Invalid asset/);
    });

    it("have the server call the deserializer through its exports only", () => {
      const calls = readFileSync(join(SDK, "server.js"), "utf8").match(/[\w.]*deserializeProperties/g);
      assert.deepEqual(calls, Array(4).fill("deserialize_1.deserializeProperties"));
    });

    it("serialize a special proxy's target in its place", async () => {
      const marked = { __isSpecialProxy: true, __getSpecialProxyTarget: { a: 1 } };
      assert.deepEqual(await load("deserialize.js").serializeProperties({ marked }), { marked: { a: 1 } });
    });

    it("keep a secret secret through secretsPreservingProxy", () => {
      const target = { a: new (load("policy.js").Secret)(1) };
      load("secret.js").secretsPreservingProxy(target).a += 1;
      assert.deepEqual(target.a, new (load("policy.js").Secret)(2));
    });
  });

  describe("that are only read", () => {
    it("wrap a secret in a class named Secret, with a value", () => {
      assert.deepEqual(unwrap(new Secret({ a: 1 })), wireSecret({ a: 1 }));
      assert.deepEqual(unwrap({ value: 1 }), { value: 1 });
    });

    it("mark assets and archives, which give their wire form", () => {
      const props = ownCodec().deserializeProperties(struct(ASSETS), false);
      assert.deepEqual([unwrap(props.text), unwrap(props.archive)], [ASSETS.text, ASSETS.archive]);
      assert.deepEqual(unwrap(new StringAsset("a")), wireAsset({ hash: "unknown" }));
    });

    it("tell a resource's class by __pulumiType", () => {
      const server = readFileSync(join(SDK, "server.js"), "utf8");
      assert.match(server, /isInstance\(\{ __pulumiType: type \}\)|isInstance\(\{ __pulumiType \}\)/);
      const generated = { __pulumiType: "acme:index:Pool" };
      assert.deepEqual(
        [isClassOf("acme:index:Pool", generated), isClassOf("other", generated)],
        [true, false],
      );
    });

    it("keep mocks and config in a store, whose monitor can be listened to", async () => {
      const load = createRequire(require.resolve("@pulumi/pulumi"));
      const config = pulumi.runtime.allConfig();
      await withOwnStore(load, async () => {
        await pulumi.runtime.setMocks(
          { newResource: () => ({ id: "", state: {} }), call: () => ({}) },
          "p",
          "s",
        );
        pulumi.runtime.setAllConfig({ "p:only": "here" });
        const monitor = mockMonitorOf(pulumi.runtime);
        assert.equal(monitor.newUrn("", "a:b:C", "d"), "urn:pulumi:s::p::a:b:C::d");
        assert.equal(monitor.registerResource.length, 2);
      });
      assert.deepEqual(pulumi.runtime.allConfig(), config);
    });
  });

  describe("when mended", () => {
    const { deserializeProperties, serializeProperties } = ownCodec();

    it("tell every hook of a rule which values are secrets", async () => {
      const seen = {};
      const look = (hook, field) => {
        const fields = [
          field.at("plain"),
          field.at("map", "key"),
          ...field.at("list").items,
          field.at("gone"),
        ];
        seen[hook] = fields.map(({ string, isSecret }) => [string, isSecret]);
        return [];
      };
      const rule = defineRule({
        name: "secrets",
        description: "Looks at secrets.",
        level: "remediate",
        messages: {},
        covers: (type) => type.startsWith("aws:"),
        remediate: ({ inputs }) => look("remediate", inputs),
        resource: ({ inputs }) => void look("resource", inputs),
        stack: ([{ outputs }]) => void look("stack", outputs),
      });
      const list = ["c", wireSecret(wireSecret("d"))];
      const inputs = { plain: "a", map: pulumi.secret({ key: "b" }), list, gone: "[secret]" };
      await checkResources([object(inputs)], { policies: createPolicies({ rules: [rule] }) });
      const all = [
        ["a", false],
        ["b", true],
        ["c", false],
        ["d", true],
        [undefined, true],
      ];
      assert.deepEqual(seen, { remediate: all, resource: all, stack: all });
    });

    it("convert a resource once for all policies, and show a rule what a wrapper has changed", () => {
      let conversions = 0;
      const sent = { toJavaScript: () => ({ size: ++conversions }) };
      const [idle, read, edited] = [1, 2, 3].map(() =>
        unknownCheckingProxy(deserializeProperties(sent, false)),
      );
      assert.equal(conversions, 0);
      edited.size = read.size + 4;
      assert.deepEqual(
        [idle, read, edited].map((props) => withSecretsMarked(props).size),
        [1, 1, 5],
      );
      assert.equal(deferralOf(idle.__getSpecialProxyTarget).isMade, false);
    });

    it("give every asset back to the engine as it came", async () => {
      const props = deserializeProperties(struct({ ...ASSETS, size: wireSecret(1) }), true);
      props.size = 0;
      assert.deepEqual(await serializeProperties(props), { ...ASSETS, size: wireSecret(0) });
    });

    it("let a remediation edit or replace an asset", async () => {
      const props = deserializeProperties(struct({ a: ASSETS.file, b: EMPTY_ASSET }), true);
      Object.assign(props.a, { path: "b.txt" });
      props.b = new Secret(new FileAsset("c.txt"));
      assert.deepEqual(await serializeProperties(props), {
        a: wireAsset({ path: "b.txt" }),
        b: wireSecret(wireAsset({ path: "c.txt" })),
      });
    });

    it("show other policies the usual classes, and no secret's wrapper", async () => {
      const props = deserializeProperties(struct(ASSETS), false);
      assert.equal(
        Object.values(props)
          .map((value) => value.constructor.name)
          .join(" "),
        "StringAsset StringAsset Asset Archive StringAsset FileAsset RemoteAsset FileArchive RemoteArchive AssetArchive AssetArchive Array",
      );
      assert.equal(await (props.empty as pulumi.asset.StringAsset).text, "");
    });

    it("leave a signature that they do not know to the SDK", () => {
      const other = { [pulumi.runtime.specialSigKey]: "other" };
      assert.throws(
        () => deserializeProperties(struct({ other, a: EMPTY_ASSET }), false).a,
        /Unrecognized signature/,
      );
    });

    for (const order of ["before", "after"]) {
      it(`include a pack's own copy that is loaded ${order} the policies are made`, async () => {
        const load = copyOfSdk();
        if (order === "before") load("index.js");
        const policies = createPolicies();
        load("index.js");
        if (order === "after") await findingsOf({ resources: [], policies });

        const codec = load("deserialize.js");
        assert.deepEqual(
          await codec.serializeProperties(codec.deserializeProperties(struct(ASSETS), true)),
          ASSETS,
        );
      });
    }
  });

  describe("in the test helper", () => {
    passes("every kind of asset, in inputs and outputs", object(ASSETS, { outputs: ASSETS }));
    passes("an empty StringAsset", object({ source: new StringAsset("") }));

    it("shows a policy the empty asset of a program", async () => {
      const program = () => {
        const source = new AssetArchive({ marker: new StringAsset("") });
        Reflect.construct(pulumi.CustomResource, ["aws:s3/bucketObject:BucketObject", "subject", { source }]);
      };
      const members = {
        name: "members",
        description: "Says what kind of source there is.",
        validateResource: ({ props }, report) => props.source && report(props.source.constructor.name),
      };
      assert.deepEqual(await checkProgram(program, { policies: [...createPolicies(), members] }), [
        { policy: "members", level: "advisory", resource: "subject", message: "AssetArchive" },
      ]);
    });
  });

  describe("on a Lambda's code", () => {
    const onlyAHash = unchecked("codeUnreadable", { reason: "the engine gave only its hash" }).says(
      "The serialized code was not checked: the engine gave only its hash. If you have checked it yourself, exempt the resource.",
    );
    const holding = (assets) => lambda(wireArchive({ assets }));
    passes("an empty __index.js", holding({ "__index.js": EMPTY_ASSET }));
    finds("an __index.js with only a hash", holding({ "__index.js": HASH_ONLY_ASSET }), onlyAHash);
    passes("another file with only a hash", holding({ "__index.js": ASSETS.text, other: HASH_ONLY_ASSET }));
    finds("a callback's archive with only a hash", lambda(HASH_ONLY_ARCHIVE), onlyAHash);
    finds(
      "the same with no members, as the engine sends it",
      lambda({ ...HASH_ONLY_ARCHIVE, assets: {} }),
      onlyAHash,
    );
    passes("an empty archive", lambda(new AssetArchive({})));
    passes("a plain function's archive with only a hash", lambda(HASH_ONLY_ARCHIVE, "index.handler"));
  });
});
