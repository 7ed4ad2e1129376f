import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { EMPTY_ASSET, HASH_ONLY_ARCHIVE, HASH_ONLY_ASSET, wireArchive } from "../support/assets";
import { assertRun } from "./known-faults";
import { program, projectWith } from "./programs";

const LAMBDA = "aws:lambda/function:Function";
// Components, because the stand-in providers return their inputs, and an empty asset then fails the program's own SDK.
const PROGRAM = `
const { AssetArchive, FileArchive, FileAsset, StringAsset } = pulumi.asset;
new pulumi.ComponentResource("shop:index:Site", "assets", {
  empty: new StringAsset(""),
  file: new FileAsset("site/index.html"),
  folder: new FileArchive("site"),
  archive: new AssetArchive({ a: new StringAsset("a"), inner: new AssetArchive({ b: new StringAsset("") }) }),
  secret: pulumi.secret(new AssetArchive({ key: new StringAsset("key") })),
  password: pulumi.secret("hunter2"),
});`;

/** A pack with its own copy of the SDK, which it loads last, and a remediation that adds an input. */
function composedPack() {
  const root = scratchFolder();
  const pack = join(root, "pack");
  symlinkSync(join(CHECKOUT, "node_modules"), join(root, "node_modules"));
  cpSync(join(CHECKOUT, "node_modules/@pulumi/policy"), join(pack, "node_modules/@pulumi/policy"), {
    recursive: true,
  });
  writeFiles(pack, {
    "PulumiPolicy.yaml": "runtime: nodejs",
    "package.json": '{"name": "acme", "version": "1.0.0"}',
    "index.js": `const policies = require(${JSON.stringify(join(CHECKOUT, "dist/policies"))}).createPolicies();
      const remediateResource = ({ name, props }) => name === "assets" ? Object.assign(props, { owner: "shop" }) : undefined;
      const owner = { name: "owner", description: "Adds an owner.", enforcementLevel: "remediate", remediateResource };
      new (require("@pulumi/policy").PolicyPack)("acme", { policies: [...policies, owner] });`,
  });
  return pack;
}

describe("assets that the policy SDK cannot read", () => {
  let project;
  before(async () => (project = await projectWith(program(PROGRAM, { "site/index.html": "hello" }))));

  it("pass a preview when they are empty, and come back unchanged from a composed pack's remediation", async () => {
    async function plannedInputs(pack?: string) {
      const run = await project.preview({ pack, flags: ["--json"] });
      assertRun(run);
      return JSON.parse(run.stdout).steps.find(({ urn }) => urn.endsWith("::assets")).newState.inputs;
    }
    // Our own pack sends nothing back for them.
    const untouched = await plannedInputs();
    assert.equal(untouched.archive.assets.a.text, "a");
    assert.equal(untouched.secret, "[secret]");
    assert.deepEqual(await plannedInputs(composedPack()), { ...untouched, owner: "shop" });
  });

  it("pass an audit when they have only a hash, but for a callback's code", async () => {
    const resource = (type, name, inputs) => ({
      urn: `urn:pulumi:dev::shop::${type}::${name}`,
      type,
      custom: true,
      id: name,
      inputs,
      outputs: inputs,
    });
    const callback = (name, code) => resource(LAMBDA, name, { handler: "__index.handler", code });
    const resources = [
      resource("aws:s3/bucketObject:BucketObject", "page", {
        source: HASH_ONLY_ASSET,
        site: HASH_ONLY_ARCHIVE,
      }),
      callback("file", wireArchive({ assets: { "__index.js": HASH_ONLY_ASSET } })),
      callback("empty", wireArchive({ assets: { "__index.js": EMPTY_ASSET } })),
      callback("no-files", wireArchive({ assets: {} })),
      callback("archive", HASH_ONLY_ARCHIVE),
    ];
    writeFiles(project.folder, { "state.json": JSON.stringify({ version: 3, deployment: { resources } }) });
    const run = await project.analyze({ flags: ["--file", "state.json"], env: { PULUMI_STACK: "" } });
    const message =
      "The serialized code was not checked: the engine gave only its hash. If you have checked it yourself, exempt the resource.";
    assertRun(
      run,
      ...["archive", "file"].map((name) => ({
        policy: "unchecked",
        level: "advisory",
        resource: name,
        message,
      })),
    );
  });
});
