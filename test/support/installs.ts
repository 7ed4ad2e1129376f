import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { packTarball } from "../../tools/engine/pack";
import { run } from "../../tools/engine/shell";
import { filesOf } from "../../tools/examples";
import { assertRun, FINDINGS } from "../engine/known-faults";
import { projectWith } from "../engine/programs";

/** As in a user's shell: no setting of ours, and a package that needs a later Node is an error. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_config_(local_prefix|foreground_scripts)|TS_NODE_)/.test(name),
    ),
  ),
  npm_config_engine_strict: "true",
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};
export const shell = (script, cwd) => run("sh", ["-ec", script], { cwd, env });

export const COMMIT =
  "git init -q && git add . && git -c user.name=test -c user.email=test@example.test commit -qm pack";

export const lockIn = (folder) =>
  JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8")).packages;
/** The version of each copy of @pulumi/pulumi in a project. */
export const sdksIn = (folder) =>
  Object.entries<{ version }>(lockIn(folder))
    .filter(([path]) => path.endsWith("node_modules/@pulumi/pulumi"))
    .map(([, { version }]) => version);

export async function folderWithTarball(files = {}) {
  const [folder, tarball] = [scratchFolder(), await packTarball()];
  copyFileSync(tarball, join(folder, basename(tarball)));
  writeFiles(folder, files);
  return folder;
}

/** Reading a dynamic provider takes the pack's capture and a library that loads on first need. */
export async function assertWorks(pack: string) {
  const project = await projectWith(filesOf("provider-path"));
  assertRun(await project.preview({ pack }), FINDINGS["provider-path"](project.folder));
}
