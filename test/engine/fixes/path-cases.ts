import { callback, dynamic, provider } from "./declarations";
import { type Case, CONTENTS } from "./paths-journey";

export const STORE = ".pnpm/pn@1.2.3/node_modules/pn";
export const kubeconfigOf = (server) => `server: https://${server}.example.test\ntoken: ${CONTENTS}`;
export const PATH_FILES = {
  "data/file": kubeconfigOf("shop"),
  [`node_modules/${STORE}/index.js`]: "exports.where = () => 1;",
};

export const ABSOLUTE = 'path.resolve("data/file")';
export const RELATIVE = '"data/file"';
const PLAIN = 'fs.readFileSync("data/file", "utf8")';
const SECRET = `pulumi.secret(${PLAIN})`;

export const reading = (file, more = {}) => dynamic(file, "fs.readFileSync(value)", more);
const given = (input, source) => dynamic("0", source, { inputs: `{ file: ${input} }` });
/** A step that declares a resource with `FILE` in its inputs. */
export const custom =
  (type, inputs) =>
  (file, options = "") =>
    `new pulumi.CustomResource("${type}", name, ${inputs.replaceAll("FILE", file)}, { ${options} });`;
const google = (file) => `new gcp.Provider(name, { credentials: ${file} });`;
export const kubernetes = provider("kubernetes", "{ kubeconfig: FILE }");

export const rendering = provider("kubernetes", "{ renderYamlToDirectory: FILE }");

const relative = (name, mend, declare, effect: Case["effect"] = "update"): Case => ({
  name,
  fixes: [mend],
  faulty: declare(ABSOLUTE),
  fixed: declare(RELATIVE),
  effect,
});
const replacing = (name, mend, declare): Case => ({
  ...relative(name, mend, declare, "replace"),
  isDeleted: true,
});

/** Contents in place of a path, once as a secret and once plain. */
const contents = (name, mend, faulty, asSecret, asPlain): Case[] => [
  { name: `${name}-secret`, fixes: [mend], faulty, fixed: asSecret, effect: "update" },
  { name: `${name}-plain`, fixes: [mend], faulty, fixed: asPlain, effect: "update", showsContents: true },
];

/** Under ignoreChanges, the program is repaired first, and the finding stays until the option is lifted. */
const ignoring = (name, property, faulty, fixed): Case => {
  const option = `ignoreChanges: ["${property}"]`;
  return {
    name,
    fixes: ["liftIgnoredPath"],
    faulty: faulty(option),
    prepared: fixed(option),
    fixed: fixed(""),
    finally: fixed(option),
    effect: "update",
  };
};

const retaining = (name, type): Case => {
  const command = custom(type, '{ create: "apply", delete: "remove", triggers: [FILE] }');
  const option = "retainOnDelete: true";
  return {
    name,
    fixes: ["retainThenRelativeTrigger"],
    faulty: command(ABSOLUTE),
    prepared: command(ABSOLUTE, option),
    fixed: command(RELATIVE, option),
    finally: command(RELATIVE),
    effect: "replace",
  };
};

const inFolder = custom(
  "command:local:Command",
  '{ create: "make", delete: "make clean", dir: path.dirname(FILE) }',
);
const REPLACES =
  'diff: async (id, olds, news) => ({ replaces: olds.__provider === news.__provider ? [] : ["__provider"] })';

export const PATH_CASES: Case[] = [
  { ...relative("code", "captureRelativePath", reading), fixes: ["captureRelativePath", "cleanState"] },
  replacing("code-with-diff", "cleanState", (file) => reading(file, { diff: REPLACES })),
  ...contents(
    "code",
    "captureContents",
    reading(ABSOLUTE),
    dynamic(SECRET, "value.get()"),
    dynamic(PLAIN, "value"),
  ),
  ...contents(
    "callback",
    "captureContentsInCallback",
    callback(ABSOLUTE, "fs.readFileSync(value)"),
    callback(SECRET, "value.get()"),
    callback(PLAIN, "value"),
  ),
  {
    name: "pnpm",
    fixes: ["requireInsideFunction"],
    faulty: dynamic('require("pn")', "value.where()"),
    fixed: dynamic("0", 'require("pn").where()'),
    effect: "update",
  },
  ignoring(
    "ignored-code",
    "__provider",
    (options) => reading(ABSOLUTE, { options }),
    (options) => reading(RELATIVE, { options }),
  ),
  ignoring(
    "ignored-callback",
    "code",
    (options) => callback(ABSOLUTE, "value", options),
    (options) => callback('"text"', "value", options),
  ),
  ignoring(
    "ignored-input",
    "dir",
    (options) => inFolder(ABSOLUTE, options),
    (options) => inFolder(RELATIVE, options),
  ),

  {
    ...relative("input", "passRelativePath", (file) => given(file, "fs.readFileSync(props.file)")),
    fixes: ["passRelativePath", "cleanState"],
  },
  ...contents(
    "input",
    "passContents",
    given(ABSOLUTE, "fs.readFileSync(props.file)"),
    given(SECRET, "props.file"),
    given(PLAIN, "props.file"),
  ),

  relative("dir", "relativeCommandPath", inFolder),
  relative("script", "relativeCommandPath", custom("command:local:Command", '{ create: "cat " + FILE }')),
  replacing(
    "trigger",
    "relativeTrigger",
    custom("command:local:Command", '{ create: "apply", triggers: [FILE] }'),
  ),
  retaining("local-delete", "command:local:Command"),
  retaining("remote-delete", "command:remote:Command"),
  replacing("copy", "relativeCopyPath", custom("command:remote:CopyFile", "{ localPath: FILE }")),
  replacing(
    "copy-trigger",
    "relativeCopyPath",
    custom("command:remote:CopyToRemote", "{ triggers: [FILE] }"),
  ),
  relative(
    "image",
    "relativeImagePath",
    custom("docker:index/image:Image", "{ build: { dockerfile: FILE } }"),
  ),
  relative(
    "build",
    "relativeImagePath",
    custom("docker-build:index:Image", "{ dockerfile: { location: FILE } }"),
  ),
  relative("chart", "relativeChartPath", custom("kubernetes:helm.sh/v3:Release", "{ chart: FILE }")),

  // Each provider is a process of its own, so these are few.
  relative(
    "aws",
    "relativeProviderPath",
    provider("aws", "{ version: '4.31.0', sharedCredentialsFiles: JSON.stringify([FILE]) }"),
  ),
  ...contents("google", "passSecretContents", google(ABSOLUTE), google(SECRET), google(PLAIN)),
  relative("kubeconfig", "relativeKubeconfig", kubernetes),
  { ...relative("kubeconfig-secret", "passSecretContents", kubernetes), fixed: kubernetes(SECRET) },
  {
    name: "socket",
    fixes: ["useDockerContext"],
    faulty: provider("docker", '{ host: "unix://" + FILE }')(ABSOLUTE),
    fixed: provider("docker", "{}")(""),
    effect: "update",
  },
  { ...relative("rendered", "renderToNewFolder", rendering, "replace"), fixed: rendering('"manifests"') },
];
