import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { fix } from "../../policies/shared/path-fixes";
import { UNKNOWN } from "../../testing";
import { input, unchecked } from "../support/findings";
import { dynamic } from "../support/resources";
import { finds, findingsOf, ofType, passes } from "../support/table";

const command = ofType("command:local:Command");
const docker = ofType("pulumi:providers:docker");
const withInputs = (inputs, more = {}) => dynamic({ __provider: "", ...inputs }, more);
const holders = async (resource) =>
  (await findingsOf(resource)).map(({ policy, message }) => `${policy} ${message.split(" holds")[0]}`);

const HARM = "Another checkout will plan a change, or fail to refresh or destroy.";
const DYNAMIC = `${fix.passRelativePath()} ${fix.passContents()} ${fix.cleanState()}`;
const holds = (holder, path, cause, isIgnored = false) =>
  input("pathInInput", { path, ...(holder && { holder }), isIgnored, cause });
const advising = (expected, advice) =>
  expected.says(
    `${expected.data.holder ?? "An input's name"} holds "${expected.data.path}", a path of one machine. ${HARM} ${advice}`,
  );

describe("inputs-portable", () => {
  finds(
    "a command's folder",
    command({ dir: "/srv/build/db", create: "make" }),
    advising(holds("dir", "/srv/build/db", "command"), fix.relativeCommandPath()),
  );
  finds(
    "a path once, and alone",
    command({ create: "seed /home/dana/a --token hunter2", delete: "unseed /home/dana/a" }),
    holds("create", "/home/dana/a", "command"),
  );
  finds(
    "a path again where its fix replaces the Command",
    command({ create: "seed /home/dana/a", triggers: ["/home/dana/a"] }),
    holds("create", "/home/dana/a", "command"),
    advising(holds("triggers[0]", "/home/dana/a", "trigger"), fix.relativeTrigger()),
  );
  finds(
    "a trigger beside a delete script, even an unknown one",
    command({ delete: UNKNOWN, triggers: ["/home/dana/a"] }),
    advising(holds("triggers[0]", "/home/dana/a", "trigger-with-delete"), fix.retainThenRelativeTrigger()),
  );
  finds(
    "a kubeconfig, and where it may come from",
    ofType("pulumi:providers:kubernetes")({ kubeconfig: "/home/dana/.kube/staging" }),
    input("pathInInput", {
      path: "/home/dana/.kube/staging",
      holder: "kubeconfig",
      isIgnored: false,
      cause: "kubeconfig",
      variable: "KUBECONFIG",
    }).says(
      `kubeconfig holds "/home/dana/.kube/staging", a path of one machine. If the program does not set it, it may come from KUBECONFIG. ${HARM} ${fix.relativeKubeconfig()} ${fix.passSecretContents("kubeconfig")}`,
    ),
  );
  finds(
    "a file of credentials that can only be given by its path",
    ofType("pulumi:providers:aws")({ sharedCredentialsFiles: '["/home/dana/a"]' }),
    advising(
      holds("sharedCredentialsFiles[0]", "/home/dana/a", "provider"),
      fix.relativeProviderPath("sharedCredentialsFiles[0]"),
    ),
  );
  finds(
    "a folder to render to, whose fix replaces the manifests",
    ofType("pulumi:providers:kubernetes")({ renderYamlToDirectory: "/srv/shop/yaml" }),
    advising(holds("renderYamlToDirectory", "/srv/shop/yaml", "rendered"), fix.renderToNewFolder()),
  );
  finds(
    "a Docker provider's files and socket",
    docker({
      host: "unix:///Users/mika/.docker/run/docker.sock",
      registryAuth: '[{"configFile":"~/.docker/config.json"},{"configFile":"/srv/keys/docker.json"}]',
      sshOpts: '["-i","/home/dana/.ssh/id"]',
    }),
    holds("registryAuth[1].configFile", "/srv/keys/docker.json", "provider"),
    input("pathInInput", {
      path: "/Users/mika/.docker/run/docker.sock",
      holder: "host",
      isIgnored: false,
      cause: "socket",
      variable: "DOCKER_HOST",
    }).says(
      `host holds "/Users/mika/.docker/run/docker.sock", a path of one machine. If the program does not set it, it may come from DOCKER_HOST. ${HARM} ${fix.useDockerContext()}`,
    ),
    holds("sshOpts[1]", "/home/dana/.ssh/id", "provider"),
  );
  for (const host of [
    "unix:///var/run/docker.sock",
    "npipe:////./pipe/docker_engine",
    "ssh://dana@vm/home/dana/docker.sock",
  ])
    passes(`a Docker daemon at ${host}`, docker({ host }));
  passes(
    "a token that Kubernetes mounts",
    ofType("pulumi:providers:azure")({
      oidcTokenFilePath: "/var/run/secrets/azure/tokens/azure-identity-token",
    }),
  );
  finds(
    "a value that ignoreChanges keeps, by a key that is not shown",
    command(
      { environment: { A: "/home/dana/a", B: "/home/dana/b" } },
      { ignoreChanges: ["create", "environment.B"] },
    ),
    holds("environment.*", "/home/dana/a", "command"),
    advising(
      holds("environment.*", "/home/dana/b", "command", true),
      `${fix.relativeCommandPath()} ${fix.liftIgnoredPath("value")}`,
    ),
  );
  finds(
    "an input of a dynamic resource, and no key of a secret map",
    withInputs({ site: pulumi.secret({ hunter2: [UNKNOWN, "/home/dana/web"] }) }),
    holds("site.*[1]", "[secret]", "dynamic"),
  );
  finds(
    "a path as a key",
    withInputs({ "/home/dana/a": 1, "hunter 2": "/home/dana/b" }),
    advising(holds(undefined, "/home/dana/a", "dynamic"), DYNAMIC),
    holds("*", "/home/dana/b", "dynamic"),
  );
  passes(
    "a path that a hidden key says is a container's",
    withInputs({ volume: { mountPath: "/home/dana/data" } }),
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
  finds(
    "an encrypted kubeconfig as unchecked",
    ofType("pulumi:providers:kubernetes")({ kubeconfig: "[secret]" }),
    unchecked("encryptedInputs", { paths: ["kubeconfig"] }),
  );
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
      "kubeconfig renderYamlToDirectory helmReleaseSettings.pluginsPath helmReleaseSettings.registryConfigPath helmReleaseSettings.repositoryCache helmReleaseSettings.repositoryConfigPath",
    "pulumi:providers:aws": "customCaBundle sharedConfigFiles sharedCredentialsFile",
    "pulumi:providers:azure": "clientCertificatePath clientIdFilePath clientSecretFilePath oidcTokenFilePath",
    "pulumi:providers:azure-native": "clientCertificatePath oidcTokenFilePath",
    "pulumi:providers:docker": "certPath",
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
