import type { Field } from "../core/field";
import { parseJson } from "../core/json";
import type { Resource } from "../core/resource";
import type { HeldText } from "./find-paths";

interface LocalProperties {
  /** Each is a path of this machine, or a list or map of them. */
  readonly paths?: readonly string[];
  /** Each is text that may hold one among others, such as a command. */
  readonly texts?: readonly string[];
}

const HELM_SETTINGS = ["pluginsPath", "registryConfigPath", "repositoryCache", "repositoryConfigPath"];

/** The properties that are read on the machine that runs Pulumi, and stored as they are written. */
export const LOCAL_PROPERTIES: ReadonlyMap<string, LocalProperties> = new Map(
  Object.entries({
    "command:local:Command": {
      paths: ["dir"],
      texts: ["create", "update", "delete", "environment", "interpreter", "stdin", "triggers"],
    },
    "command:remote:Command": { texts: ["triggers"] },
    "command:remote:CopyFile": { paths: ["localPath"], texts: ["triggers"] },
    "command:remote:CopyToRemote": { texts: ["triggers"] },
    "docker:index/image:Image": { paths: ["build.context", "build.dockerfile"] },
    "docker-build:index:Image": {
      paths: ["context.location", "context.named", "dockerfile.location"],
      texts: ["cacheFrom", "cacheTo", "exports"],
    },
    "kubernetes:helm.sh/v3:Release": { paths: ["chart", "keyring"] },
    "pulumi:providers:kubernetes": {
      paths: ["kubeconfig", ...HELM_SETTINGS.map((key) => `helmReleaseSettings.${key}`)],
    },
    "pulumi:providers:aws": {
      paths: [
        "sharedConfigFiles",
        "sharedCredentialsFile",
        "sharedCredentialsFiles",
        "assumeRoleWithWebIdentity.webIdentityTokenFile",
      ],
    },
    "pulumi:providers:gcp": { paths: ["credentials"] },
  }),
);

export function* localInputs({ type, props }: Resource): Iterable<HeldText> {
  const { paths = [], texts = [] } = LOCAL_PROPERTIES.get(type) ?? {};
  const isProvider = type.startsWith("pulumi:providers:");
  const step = (field: Field, key: string): Field => (isProvider ? decoded(field.at(key)) : field.at(key));
  const at = (path: string): Field => path.split(".").reduce(step, props);

  for (const path of paths) yield* stringsBelow(at(path), true);
  for (const path of texts) yield* stringsBelow(at(path), false);
}

/** A provider's lists and objects arrive as JSON. */
function decoded(field: Field): Field {
  const value = parseJson(field.string ?? "");
  return typeof value === "object" ? field.holding(value) : field;
}

/** Every string and key below a field, in order. Assets compare by hash, so their paths do no harm. */
export function* stringsBelow(root: Field, areLocalPaths: boolean): Iterable<HeldText> {
  const pending = [root];
  for (let field = pending.pop(); field !== undefined; field = pending.pop()) {
    const { string: text, keys, path } = field;
    const holder = (): string | undefined => path || undefined;
    if (text !== undefined) yield { text, holder, isLocalPath: areLocalPaths };
    if (keys.includes("__pulumiAsset") || keys.includes("__pulumiArchive")) continue;

    for (const key of keys) yield { text: key, holder };
    for (const child of [...field.items, ...keys.map((key) => field.at(key))].reverse()) pending.push(child);
  }
}
