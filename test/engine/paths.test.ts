import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf } from "../../tools/examples";
import { code, input, sorted, unchecked } from "../support/findings";
import { assertRun, FINDINGS, providerPath } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const DATA = { "manifests/net.yaml": "kind: Network" };

/** A dynamic resource whose provider reads `source` whenever it runs. */
const reading = (setUp, source, { options = "", diff = "", inputs = "{}" } = {}) =>
  program(
    `${setUp}
    const run = (props) => ({ id: "net", outs: { body: String(${source}) } });
    const provider = { create: async (props) => run(props), update: async (id, olds, props) => run(props), delete: async (id, props) => void run(props), ${diff} };
    new (class extends pulumi.dynamic.Resource {})(provider, "net", ${inputs}, { ${options} });`,
    DATA,
  );
const ABSOLUTE = ['const file = path.resolve("manifests/net.yaml");', "fs.readFileSync(file)"] as const;
const RELATIVE = ['const file = "manifests/net.yaml";', "fs.readFileSync(file)"] as const;

/** A repaired program deploys under the pack, and a second checkout then has nothing to do. */
async function assertPortable(project) {
  assertRun(await project.up());
  project.moveToAnotherFolder();
  const elsewhere = await project.preview();
  assertRun(elsewhere);
  assert.deepEqual(elsewhere.changes, []);
}

describe("machine paths", () => {
  it("make another checkout plan an update, until the program is repaired and deployed once", async () => {
    const project = await projectWith(filesOf("provider-path"));
    await project.deployUnguarded();
    assert.deepEqual((await project.preview({ pack: null })).changes, []);
    const firstFolder = project.folder;
    project.moveToAnotherFolder();
    assert.deepEqual((await project.preview({ pack: null })).changes, ["update cni"]);

    project.edit({ files: filesOf("provider-path", "repaired") });
    assertRun(await project.analyze(), FINDINGS["provider-path"](firstFolder));
    await assertPortable(project);
    assertRun(await project.analyze());
  });

  it("are found in the project's own folder, even with no other evidence", async () => {
    // The name of the variable would excuse a path that is not known to be this machine's.
    const project = await projectWith(
      reading('const remoteFile = path.resolve("manifests/net.yaml");', "remoteFile"),
    );
    assertRun(
      await project.preview(),
      providerPath(join(project.folder, "manifests/net.yaml"), "remoteFile", "net"),
    );
  });

  describe("are mended by", () => {
    const REPAIRS = {
      "a path relative to the project": reading(...RELATIVE),
      "capturing the file's contents": reading(
        'const body = fs.readFileSync("manifests/net.yaml", "utf8");',
        "body",
      ),
      "passing the contents as an input": reading("", "props.body", {
        inputs: '{ body: fs.readFileSync("manifests/net.yaml", "utf8") }',
      }),
      "passing a relative path as an input": reading("", "fs.readFileSync(props.file)", {
        inputs: '{ file: "manifests/net.yaml" }',
      }),
    };
    for (const [repair, files] of Object.entries(REPAIRS))
      it(repair, async () => assertPortable(await projectWith(files)));

    it("lifting ignoreChanges for one update", async () => {
      const options = 'ignoreChanges: ["__provider"]';
      const project = await projectWith(reading(...ABSOLUTE, { options }));
      await project.deployUnguarded();
      project.edit({ files: reading(...RELATIVE, { options }) });
      const { message } = providerPath(join(project.folder, "manifests/net.yaml"), "file", "net");
      const kept =
        " ignoreChanges keeps the old __provider in view even after the program is repaired: lift it for that update.";
      assertRun(await project.preview(), code(message + kept, "net"));

      project.edit({ files: reading(...RELATIVE) });
      assertRun(await project.up());
      project.edit({ files: reading(...RELATIVE, { options }) });
      await assertPortable(project);
    });

    it("one forced update, where the provider's diff reports no change", async () => {
      const diff = (changes) => ({ diff: `diff: async () => ({ changes: ${changes} })` });
      const project = await projectWith(reading(...ABSOLUTE, diff(false)));
      const holdsPath = async () =>
        (await project.must(["stack", "export"])).includes(join(project.folder, "manifests"));
      await project.deployUnguarded();
      project.edit({ files: reading(...RELATIVE, diff(false)) });
      await project.deployUnguarded();
      assert.equal(await holdsPath(), true);

      project.edit({ files: reading(...RELATIVE, diff(true)) });
      await project.deployUnguarded();
      assert.equal(await holdsPath(), false);
    });

    it("requiring a package of pnpm's store inside the function", async () => {
      const store = ".pnpm/pn@1.2.3/node_modules/pn";
      const project = await projectWith({
        ...reading('const pn = require("pn");', "pn.where()"),
        [`node_modules/${store}/index.js`]: "exports.where = () => 1;",
      });
      symlinkSync(store, join(project.folder, "node_modules/pn"));
      const message = `The code loads "${store}/index.js", which only this install of pnpm has. Call require() for the package inside the function that uses it. Then run one pulumi up to clean the state.`;
      assertRun(await project.preview(), code(message, "net"));

      project.edit({ files: reading("", 'require("pn").where()') });
      await assertPortable(project);
    });

    it("capturing the contents in a Lambda callback", async () => {
      const callback = (setUp, source) =>
        program(
          `${setUp} new aws.lambda.CallbackFunction("mail", { callback: async () => ${source} });`,
          DATA,
        );
      const project = await projectWith(callback(...ABSOLUTE));
      const message = `The callback holds "${project.folder}/manifests/net.yaml" in file. Lambda has no such path, and every other checkout will plan an update. Read the file outside the callback, and capture its contents. Then run one pulumi up to clean the state.`;
      assertRun(await project.preview(), code(message, "mail"));

      project.edit({
        files: callback('const body = fs.readFileSync("manifests/net.yaml", "utf8");', "body"),
      });
      await assertPortable(project);
    });
  });

  it("are reported in local inputs, and not in assets or on servers", async () => {
    const project = await projectWith(
      program(
        `${declare("command:local:Command", "local", { dir: "/home/dana/db" })}
        ${declare("command:local:Command", "local-twin", { dir: "db" })}
        ${declare("command:remote:Command", "remote", { create: "ls /home/dana/db" })}
        new pulumi.ProviderResource("kubernetes", "kube", { kubeconfig: "/home/dana/.kube/staging" });
        new aws.s3.BucketObject("page", { bucket: "site", source: new pulumi.asset.FileAsset(path.resolve("manifests/net.yaml")) });`,
        DATA,
      ),
    );
    assert.deepEqual(sorted((await project.preview()).findings), [
      input(
        'kubeconfig holds "/home/dana/.kube/staging", a path of one machine. If the program does not set it, it may come from KUBECONFIG. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
        "kube",
      ),
      input(
        'dir holds "/home/dana/db", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
        "local",
      ),
    ]);
    assertRun(
      await project.preview({ policyConfig: { "inputs-portable": { allowedPaths: ["/home/dana"] } } }),
    );
  });

  it("are not found in the VpcCni closure of eks 0.19.5, which is full of container paths", async () => {
    const project = await projectWith(program('new eks.VpcCni("cni", { apiVersion: "v1" });'), {
      eks: "0.19.5",
    });
    // The closure names the packages that it needs as they lie in the cache.
    const env = { NODE_PATH: join((await currentToolchain()).packages, "node_modules") };
    assertRun(await project.up({ env }));
    assert.match(await project.must(["stack", "export"]), /\/host\/opt\/cni\/bin/);
  });

  it("are said to be unchecked when the capture is off, with the line that cures it", async () => {
    const project = await projectWith(filesOf("provider-path"));
    const message =
      'The serialized code was not checked for machine paths: the engine shows __provider only to a remediation. Add "serialized-code-capture": "remediate" to the policy config.';
    assertRun(await project.preview({ policyConfig: { all: "advisory" } }), unchecked(message, "cni"));
  });
});
