import assert from "node:assert/strict";
import { join } from "node:path";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf } from "../../tools/examples";
import { advisory, input, sorted } from "../support/printed";
import { FINDINGS, providerPath } from "./known-faults";
import { compiled, declare, program, projectWith } from "./programs";

const ADVISE = { "serialized-code-portable": "advisory" };

/** The name of the variable would excuse a path that is not known to be this machine's. */
const IN_THE_PROJECT = `
  const remoteFile = path.resolve("manifests/net.yaml");
  new (class extends pulumi.dynamic.Resource {})({ create: async () => ({ id: "net", outs: { remoteFile } }) }, "net", {});`;

const IN_INPUTS = `
  ${declare("command:local:Command", "local", { dir: "/home/dana/db" })}
  ${declare("command:local:Command", "local-twin", { dir: "db" })}
  ${declare("command:remote:Command", "remote", { create: "ls /home/dana/db" })}
  const upload = (name, src, dest) => new (class extends pulumi.dynamic.Resource {})({ create: async () => ({ id: dest }) }, name, { conn: { host: "vm.example.test", username: "webops" }, src, dest });
  upload("upload", "site.conf", "/home/webops/site.conf");
  upload("upload-twin", pulumi.secret({ hunter2: "/home/dana/site.conf#swordfish" }), "/home/webops/site.conf");
  new pulumi.ProviderResource("kubernetes", "kube", { kubeconfig: "/home/dana/.kube/staging" });
  new aws.s3.BucketObject("page", { bucket: "site", source: new pulumi.asset.FileAsset(path.resolve("manifests/net.yaml")) });`;

// The steps build on each other. What a repair then does is in compat/node.test.ts.
describe("machine paths", () => {
  let project, firstFolder, run;
  const on = ({ findings }, ...names) => sorted(findings).filter(({ resource }) => names.includes(resource));

  before(async () => {
    // The closure of VpcCni names the packages that it needs as they lie in the cache.
    const env = { NODE_PATH: join((await currentToolchain()).packages, "node_modules") };
    const body = [
      'require("./example");',
      'new eks.VpcCni("vpc", { apiVersion: "v1" });',
      IN_THE_PROJECT,
      IN_INPUTS,
    ];
    const files = program(body.join("\n"), {
      "example.js": compiled(filesOf("provider-path")["index.ts"]),
      "manifests/net.yaml": "kind: Network",
    });
    project = await projectWith(files, { eks: "0.19.5", env });
    firstFolder = project.folder;
    run = await project.up({ policyConfig: ADVISE });
    assert.equal(run.exitCode, 0, run.output);
  });

  it("are found in the project's own folder, even with no other evidence", () =>
    assert.deepEqual(on(run, "net"), [
      advisory(providerPath(join(firstFolder, "manifests/net.yaml"), "remoteFile", "net")),
    ]));

  it("are reported in local inputs, and not in assets or on servers", () =>
    assert.deepEqual(
      sorted(run.findings).filter(({ resource }) => !["cni", "net"].includes(resource)),
      [
        input(
          `kubeconfig holds "/home/dana/.kube/staging", a path of one machine. If the program does not set it, it may come from KUBECONFIG. Another checkout will plan a change, or fail to refresh or destroy. Name the same file by a path relative to the project, and keep it out of version control. Deploy that where the old path still exists, since the provider reads both. If their clusters differ, it replaces every resource that it manages. Or set kubeconfig to the same file's contents in pulumi.secret(): plain contents land in state in the clear.`,
          "kube",
        ),
        input(
          `dir holds "/home/dana/db", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Make the path relative: dir starts at the project, and the scripts run in dir. A deployed Command then runs its update script, or create again if it has none.`,
          "local",
        ),
        input(
          `src.* holds "[secret]", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Pass a path relative to the project. Or have the provider take the file's contents, in pulumi.secret() if they are secret: plain contents land in state in the clear. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`,
          "upload-twin",
        ),
      ],
    ));

  it("are not found in the VpcCni closure of eks 0.19.5, which is full of container paths", async () => {
    assert.deepEqual(on(run, "vpc"), []);
    assert.match(JSON.stringify(await project.resources()), /\/host\/opt\/cni\/bin/);
  });

  it("make another checkout plan an update, and may be allowed", async () => {
    project.moveToAnotherFolder();
    const elsewhere = await project.preview({
      policyConfig: { ...ADVISE, "inputs-portable": { allowedPaths: ["/home/dana"] } },
    });
    assert.deepEqual(elsewhere.changes.sort(), ["update cni", "update net"]);
    assert.deepEqual(elsewhere.findings.map(({ resource }) => resource).sort(), ["cni", "net"]);
  });

  it("are found in state from there", async () =>
    assert.deepEqual(on(await project.analyze(), "cni"), [FINDINGS["provider-path"](firstFolder)]));
});
