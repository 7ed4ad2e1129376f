import type * as Settings from "./project-settings";
import { isObject } from "../core/json";
import type { Language } from "../core/spelling";
import { projectFile } from "./project-folder";

const BY_RUNTIME: Readonly<Record<string, Language>> = {
  nodejs: "typescript",
  bun: "typescript",
  python: "python",
  go: "go",
  dotnet: "csharp",
  yaml: "yaml",
};

/** Gives the language of the project in this folder. It reads the project's file when it is first asked. */
export function languageAt(folder: string | undefined): () => Language {
  let language: Language | undefined;
  return () => (language ??= read(folder && projectFile(folder)));
}

function read(file: string | undefined): Language {
  if (!file) return "typescript";
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs have no finding
  const { runtime } = (require("./project-settings") as typeof Settings).readSettings(file);
  return BY_RUNTIME[String(isObject(runtime) ? runtime.name : runtime)] ?? "other";
}
