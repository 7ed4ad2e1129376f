import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { SIGNATURE } from "../../core/wire";
import { resourcesOf } from "../../hosts/state/resources";
import { LARGEST_STATE, readState } from "../../hosts/state/saved-state";
import { dynamic, eksProvider, nodeGroup } from "../support/resources";
import { decrypted, deploymentOf, encrypted, exportOf, type Saved } from "../support/states";

const GROUP = nodeGroup({ note: "Größe 🙂" }, { name: "Größe" });
const latest = JSON.parse(JSON.stringify(deploymentOf("shop/dev", [GROUP])));
const EXPORT = exportOf("shop/dev", GROUP);
const bytes = (content: unknown) =>
  Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
const utf16 = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`, "utf16le");

describe("a saved state", () => {
  const FORMS = {
    "an export": EXPORT,
    "an export of version 4": { version: 4, features: ["taint"], deployment: latest },
    ...Object.fromEntries(
      [1, 2, 3, 4].map((version) => [
        `a checkpoint of version ${version}`,
        { version, checkpoint: { stack: "dev", latest } },
      ]),
    ),
    "a checkpoint from before versions": { stack: "dev", latest },
    "a deployment on its own": latest,
    gzip: gzipSync(EXPORT),
    "UTF-8 with a byte order mark": `\uFEFF${EXPORT}`,
    "the UTF-16 of Windows PowerShell": utf16(EXPORT),
    "UTF-16 with the high byte first": utf16(EXPORT).swap16(),
    "UTF-16 in gzip": gzipSync(utf16(EXPORT)),
  };
  for (const [form, content] of Object.entries(FORMS))
    it(`is read from ${form}`, () => assert.deepEqual(readState(bytes(content)).resources, latest.resources));

  it("is empty for a stack that was never deployed", () => {
    const states = [
      { version: 3, deployment: { manifest: latest.manifest } },
      { version: 3, deployment: null },
      { version: 3, checkpoint: { stack: "organization/shop/dev" } },
    ].map((content) => readState(bytes(content)));
    assert.deepEqual(
      states,
      [undefined, undefined, "organization/shop/dev"].map((stack) => ({ stack, resources: [] })),
    );
  });

  const NO_STATE = "It is JSON, but neither a stack's export nor a checkpoint.";
  const holding = (resources: unknown) => ({ version: 3, deployment: { resources } });
  const REFUSED = {
    "an empty file": [" \n", "It is empty."],
    "a file that is cut short": [EXPORT.slice(0, -40), "Its JSON is cut short or damaged."],
    "a warning before the state": [
      `warning: a new version\n${EXPORT}`,
      "It does not begin with {, so it is no state, or other output was saved before the state.",
    ],
    "gzip that is cut short": [gzipSync(EXPORT).subarray(0, 60), "Its gzip is cut short or damaged."],
    Zstandard: [
      Buffer.from("28b52ffd0058", "hex"),
      "It is compressed with Zstandard. Audit its backend, or the output of `pulumi stack export`.",
    ],
    "a list": [[], NO_STATE],
    null: ["null", NO_STATE],
    "Terraform's state": [{ version: 4, terraform_version: "1.9.0", resources: [] }, NO_STATE],
    "other JSON with the same words": [{ deployment: { replicas: 2 }, latest: {} }, NO_STATE],
    "a later version": [
      { version: 5, deployment: latest },
      "It has version 5, and the newest that clusterguard reads is 4.",
    ],
    "resources that are no list": [holding({}), "Its resources are not a list."],
    "a resource with no URN": [
      holding([latest.resources[0], { type: "a:b:C" }]),
      "Its resources[1] lacks a URN or a type, or its parent is no URN.",
    ],
  } as const;
  for (const [fault, [content, message]] of Object.entries(REFUSED))
    it(`is not read from ${fault}`, () => assert.throws(() => readState(bytes(content)), { message }));

  it("is not read from gzip that unpacks past the limit (slow)", function () {
    this.timeout(60_000);
    const member = gzipSync(Buffer.alloc(LARGEST_STATE / 256, " "));
    assert.throws(() => readState(Buffer.concat(Array(257).fill(member))), /larger than 256 MiB/);
  });
});

describe("the resources of a state", () => {
  const read = (...resources: Saved[]) => resourcesOf(deploymentOf("shop/dev", resources).resources).slice(1);

  it("have their secrets opened, and still marked", () => {
    const [{ inputs }] = read(
      dynamic({ open: decrypted({ size: decrypted(3) }), shut: encrypted, plain: 1 }),
    );
    const fields = [inputs.at("open", "size"), inputs.at("shut"), inputs.at("plain")];
    assert.deepEqual(
      fields.map(({ number, isSecret, isEncrypted }) => [number, isSecret, isEncrypted]),
      [
        [3, true, false],
        [undefined, true, true],
        [1, false, false],
      ],
    );
  });

  it("have an id or a URN in place of a reference", () => {
    const reference = {
      [SIGNATURE]: "5cf8f73096256a8f31e491e813e4eb8e",
      urn: "urn:pulumi:dev::shop::a:b:C::c",
    };
    const [{ inputs }] = read(nodeGroup({ custom: { ...reference, id: "c-1" }, component: reference }));
    assert.deepEqual([inputs.at("custom").string, inputs.at("component").string], ["c-1", reference.urn]);
  });

  it("know their provider", () => {
    const [, { provider }] = read(eksProvider("0.36.0"), nodeGroup({}, { provider: "eks" }));
    assert.deepEqual([provider.name, provider.inputs.at("version").string], ["eks", "0.36.0"]);
  });

  it("bear values of the wrong type", () => {
    const saved = {
      inputs: 7,
      ignoreChanges: "all",
      dependencies: [1],
      propertyDependencies: { a: null },
      provider: 2,
    };
    const [{ inputs, ignoreChanges, dependencies, propertyDependencies, provider }] = read({
      ...GROUP,
      saved,
    });
    assert.deepEqual(
      [inputs.at("note").isUnknown, ignoreChanges, dependencies, propertyDependencies, provider],
      [true, [], [], {}, undefined],
    );
  });
});
