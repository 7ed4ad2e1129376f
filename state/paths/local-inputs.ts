import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import { inputsAt } from "../provider-inputs";
import type { FoundPath, HeldText, Holder } from "./find-paths";

/** What kind of input holds a path. That decides what it can take instead, and what a change sets off. */
export type Cause =
  | "dynamic"
  | "command"
  | "trigger"
  | "trigger-with-delete"
  | "copy"
  | "image"
  | "chart"
  | "provider"
  | "key-file"
  | "kubeconfig"
  | "rendered"
  | "socket";

export interface InputText extends HeldText {
  readonly cause: Cause;
}

export interface InputPath extends FoundPath {
  readonly cause: Cause;
}

export interface LocalProperties {
  readonly cause: Cause;
  /** Each is a path of this machine, or a list or map of them. */
  readonly paths?: readonly string[];
  /** Each is text that may hold one among others, such as a command. */
  readonly texts?: readonly string[];
}

/** The inputs whose fix is not that of their neighbours. */
const OWN_CAUSES: Readonly<Record<string, Cause>> = {
  kubeconfig: "kubeconfig",
  renderYamlToDirectory: "rendered",
  host: "socket",
};

const HELM_SETTINGS = ["pluginsPath", "registryConfigPath", "repositoryCache", "repositoryConfigPath"];

/** The properties that are read on the machine that runs Pulumi, and stored as they are written. Each cloud lists its providers' own. */
export const LOCAL_PROPERTIES: ReadonlyMap<string, LocalProperties> = new Map(
  Object.entries<LocalProperties>({
    "command:local:Command": {
      cause: "command",
      paths: ["dir"],
      texts: ["create", "update", "delete", "environment", "interpreter", "stdin", "triggers"],
    },
    "command:remote:Command": { cause: "command", texts: ["triggers"] },
    "command:remote:CopyFile": { cause: "copy", paths: ["localPath"], texts: ["triggers"] },
    "command:remote:CopyToRemote": { cause: "copy", texts: ["triggers"] },
    "docker:index/image:Image": { cause: "image", paths: ["build.context", "build.dockerfile"] },
    "docker-build:index:Image": {
      cause: "image",
      paths: ["context.location", "context.named", "dockerfile.location"],
      texts: ["cacheFrom", "cacheTo", "exports"],
    },
    "kubernetes:helm.sh/v3:Release": { cause: "chart", paths: ["chart", "keyring"] },
    "pulumi:providers:kubernetes": {
      cause: "provider",
      paths: [
        "kubeconfig",
        "renderYamlToDirectory",
        ...HELM_SETTINGS.map((key) => `helmReleaseSettings.${key}`),
      ],
    },
    "pulumi:providers:docker": {
      cause: "provider",
      paths: ["certPath", "registryAuth[*].configFile"],
      texts: ["host", "sshOpts"],
    },
  }),
);

export function* localInputs(resource: Resource, local: LocalProperties | undefined): Iterable<InputText> {
  if (local === undefined) return;
  const { paths = [], texts = [] } = local;
  for (const path of [...paths, ...texts]) {
    const cause = OWN_CAUSES[path] ?? causeAt(path, local.cause, resource.inputs);
    for (const field of inputsAt(resource, path)) yield* stringsBelow(field, cause, paths.includes(path));
  }
}

function causeAt(path: string, usual: Cause, inputs: Field): Cause {
  if (path !== "triggers" || usual !== "command") return usual;
  return inputs.at("delete").isAbsent ? "trigger" : "trigger-with-delete";
}

/** Every string and key below a field, in order. Assets compare by hash, so their paths do no harm. */
export function* stringsBelow(root: Field, cause: Cause, areLocalPaths: boolean): Iterable<InputText> {
  const pending = [root];
  for (let field = pending.pop(); field !== undefined; field = pending.pop()) {
    const { string: text, keys, path, exactPath, isSecret } = field;
    const holder = (): Holder | undefined => (path === "" ? undefined : { exact: exactPath, shown: path });
    if (text !== undefined) yield { text, holder, cause, isLocalPath: areLocalPaths, isSecret };
    if (field.isAsset) continue;

    for (const key of keys) yield { text: key, holder, cause, isSecret };
    // An input's own name is the only key that Pulumi never encrypts.
    for (const child of [...field.items, ...field.values(() => path === "")].reverse()) pending.push(child);
  }
}
