import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../../testing";
import { input } from "../../support/findings";
import { dynamic } from "../../support/resources";
import { finds, findingsOf, ofType, passes } from "../../support/table";

const command = ofType("command:local:Command");
const withInputs = (inputs, more = {}) => dynamic({ __provider: "", ...inputs }, more);
const holders = async (resource) =>
  (await findingsOf(resource)).map(({ policy, message }) => `${policy} ${message.split(" holds")[0]}`);

describe("inputs-portable", () => {
  finds(
    "a command's folder",
    command({ dir: "/srv/build/db", create: "make" }),
    input(
      'dir holds "/srv/build/db", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
    ),
  );
  finds(
    "a path once, and alone",
    command({ create: "seed /home/dana/a --token hunter2", delete: "unseed /home/dana/a" }),
    input(
      'create holds "/home/dana/a", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
    ),
  );
  finds(
    "a kubeconfig, and where it may come from",
    ofType("pulumi:providers:kubernetes")({ kubeconfig: "/home/dana/.kube/staging" }),
    input(
      'kubeconfig holds "/home/dana/.kube/staging", a path of one machine. If the program does not set it, it may come from KUBECONFIG. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
    ),
  );
  finds(
    "a value that ignoreChanges keeps",
    command({ dir: "/home/dana/db" }, { ignoreChanges: ["create", "dir"] }),
    input(
      'dir holds "/home/dana/db", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state. ignoreChanges keeps the old value in view: lift it for that update.',
    ),
  );
  finds(
    "an input of a dynamic resource",
    withInputs({ site: { folders: [UNKNOWN, "/home/dana/web"] } }),
    input(
      'site.folders[1] holds "/home/dana/web", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
    ),
  );
  finds(
    "a path as a key, and no key that may be a secret",
    withInputs({ "/home/dana/a": 1, "hunter 2": "/home/dana/b" }),
    input(
      "An input's name holds \"/home/dana/a\", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file's contents. Then run one pulumi up to clean the state.",
    ),
    input(
      '* holds "/home/dana/b", a path of one machine. Another checkout will plan a change, or fail to refresh or destroy. Use a path relative to the project, or pass the file\'s contents. Then run one pulumi up to clean the state.',
    ),
  );
  passes("a server's folder in a command or a dynamic resource", [
    command({ create: "ls /srv/build/db" }),
    withInputs({ dir: "/srv/build/db" }),
  ]);
  passes(
    "assets, which compare by hash",
    withInputs({
      a: new pulumi.asset.FileAsset("/home/dana/a"),
      b: new pulumi.asset.FileArchive("/home/dana/b"),
    }),
  );
  passes("what runs on the server", ofType("command:remote:Command")({ create: "tar xf /home/dana/a.tgz" }));
  passes(
    "a chart's values",
    ofType("kubernetes:helm.sh/v3:Release")({ chart: "./web", values: { home: "/home/dana/work" } }),
  );
  passes("a type that reads nothing locally", ofType("aws:iam/role:Role")({ path: "/home/ops/team/" }));
  passes("an encrypted kubeconfig", ofType("pulumi:providers:kubernetes")({ kubeconfig: "[secret]" }));
  passes("JSON in a command's folder", command({ dir: '["/srv/build/db"]' }));
  passes("an allowed folder", {
    resources: [command({ dir: "/builds/acme/shop" })],
    config: { "inputs-portable": { allowedPaths: ["/builds"] } },
  });

  it("reads the lists and objects that a provider holds as JSON", async () => {
    const aws = {
      sharedCredentialsFiles: '["~/.aws/a","/srv/keys/b"]',
      assumeRoleWithWebIdentity: '{"webIdentityTokenFile":"/srv/keys/c"}',
    };
    assert.deepEqual(await holders(ofType("pulumi:providers:aws")(aws)), [
      "inputs-portable sharedCredentialsFiles[1]",
      "inputs-portable assumeRoleWithWebIdentity.webIdentityTokenFile",
    ]);
  });

  const PATHS = {
    "command:local:Command": "dir",
    "command:remote:CopyFile": "localPath",
    "docker:index/image:Image": "build.context build.dockerfile",
    "docker-build:index:Image": "context.location context.named dockerfile.location",
    "kubernetes:helm.sh/v3:Release": "chart keyring",
    "pulumi:providers:kubernetes":
      "kubeconfig helmReleaseSettings.pluginsPath helmReleaseSettings.registryConfigPath helmReleaseSettings.repositoryCache helmReleaseSettings.repositoryConfigPath",
    "pulumi:providers:aws": "sharedConfigFiles sharedCredentialsFile",
    "pulumi:providers:gcp": "credentials",
  };
  const TEXTS = {
    "command:local:Command": "create update delete environment interpreter stdin triggers",
    "command:remote:Command": "triggers",
    "command:remote:CopyFile": "triggers",
    "command:remote:CopyToRemote": "triggers",
    "docker-build:index:Image": "cacheFrom cacheTo exports",
  };
  for (const [table, value] of [
    [PATHS, "/srv/build/a"],
    [TEXTS, "src=/home/dana/a"],
  ] as const) {
    for (const [type, properties] of Object.entries(table)) {
      it(`reads ${properties} of ${type}`, async () => {
        for (const property of properties.split(" ")) {
          const inputs = property
            .split(".")
            .reduceRight((inner, key) => ({ [key]: inner }), value as unknown);
          assert.deepEqual(await holders(ofType(type)(inputs as never)), [`inputs-portable ${property}`]);
        }
      });
    }
  }
});
