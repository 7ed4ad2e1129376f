import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

// Every test command needs the built package, and a build takes longer than most tests.

const FOLDERS = ["core", "clouds", "state", "policies", "hosts", "cli", "testing"];
const FILES = ["index.ts", "package.json", "PulumiPolicy.yaml", "tsconfig.json", "tsconfig.build.json"];
/** What the build writes last. */
const STAMP = "dist/cli/preview/pack/package.json";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
// A folder's own time shows a file that was deleted.
const inFolders = FOLDERS.flatMap((folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
]);

const built = changedAt(STAMP);
if ([...FILES, "tools/finish-build.mjs", ...inFolders].some((path) => changedAt(path) >= built))
  execSync("npm run -s build", { stdio: "inherit" });
