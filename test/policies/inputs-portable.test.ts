import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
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
const DYNAMIC = `Pass a path relative to the project. Or have the provider take the file's contents, in pulumi.secret() if they are secret: plain contents land in state in the clear. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`;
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
    advising(
      holds("dir", "/srv/build/db", "command"),
      "Make the path relative: dir starts at the project, and the scripts run in dir. A deployed Command then runs its update script, or create again if it has none.",
    ),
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
    advising(
      holds("triggers[0]", "/home/dana/a", "trigger"),
      "Make the path relative to the project. That replaces a deployed Command, so its create script runs again.",
    ),
  );
  finds(
    "a trigger beside a delete script, even an unknown one",
    command({ delete: UNKNOWN, triggers: ["/home/dana/a"] }),
    advising(
      holds("triggers[0]", "/home/dana/a", "trigger-with-delete"),
      "A changed trigger replaces a deployed Command: it runs create, and then the old delete script, which may undo it. To skip that script, first deploy the Command as it is with retainOnDelete: true. Then make the path relative to the project, deploy, and take retainOnDelete off.",
    ),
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
      `kubeconfig holds "/home/dana/.kube/staging", a path of one machine. If the program does not set it, it may come from KUBECONFIG. ${HARM} Name the same file by a path relative to the project, and keep it out of version control. Deploy that where the old path still exists, since the provider reads both. If their clusters differ, it replaces every resource that it manages. Or set kubeconfig to the same file's contents in pulumi.secret(): plain contents land in state in the clear.`,
    ),
  );
  finds(
    "a file of credentials that can only be given by its path",
    ofType("pulumi:providers:aws")({ sharedCredentialsFiles: '["/home/dana/a"]' }),
    advising(
      holds("sharedCredentialsFiles[0]", "/home/dana/a", "provider"),
      "Set sharedCredentialsFiles[0] to a path relative to the project, and keep a file of credentials out of version control. The provider is updated in place.",
    ),
  );
  finds(
    "a folder to render to, whose fix replaces the manifests",
    ofType("pulumi:providers:kubernetes")({ renderYamlToDirectory: "/srv/shop/yaml" }),
    advising(
      holds("renderYamlToDirectory", "/srv/shop/yaml", "rendered"),
      "Name another folder, by a path relative to the project, and point whatever reads the manifests at it. That replaces a deployed provider and every manifest. The old files are deleted last, so the same folder would be left empty.",
    ),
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
      'host holds "/Users/mika/.docker/run/docker.sock", a path of one machine. If the program does not set it, it may come from DOCKER_HOST. Leave out host, unset DOCKER_HOST, and choose the same daemon with DOCKER_CONTEXT, which state does not keep. The provider is updated in place. Another checkout will plan a change, or fail to refresh or destroy.',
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
      `Make the path relative: dir starts at the project, and the scripts run in dir. A deployed Command then runs its update script, or create again if it has none. ignoreChanges keeps the old value even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,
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
