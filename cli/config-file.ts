import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { PolicyConfig } from "../core/config";
import type { RuleSet } from "../core/rule";
import { quote } from "../core/text";
import { formsRefusedByPulumi, parseConfig, repeatedKeys, textOf } from "./config/json-text";
import { configIn } from "./config/refusals";
import { warningsOf } from "./config/warnings";
import { explained } from "./failure";
import { repositoryRoot } from "./positions";
import { findProject } from "./project";

export const CONFIG_NAME = "clusterguard.json";
const LARGEST_CONFIG = 16 * 1024 * 1024;

export interface ConfigFile {
  readonly config: PolicyConfig;
  /** The file is read once, since it may be a pipe. */
  readonly bytes: Buffer;
  readonly warnings: readonly string[];
  /** Sentences on how the file is saved, where the command takes that and Pulumi does not. */
  readonly forms: readonly string[];
}

/** The nearest config, from the folder of the project at `start` up to the root of its repository. */
export function findConfig(start = "."): string | undefined {
  const project = findProject(start);
  const first = project === undefined ? resolve(start) : dirname(project.file);
  const root = repositoryRoot(first);
  for (let folder = first; ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_NAME))) return relative("", join(folder, CONFIG_NAME));
    if (folder === root) return undefined;
  }
}

/** Reads the file of `--config`. Throws if Pulumi would refuse what it says, for these rules. */
export function loadConfig(file: string | undefined, rules: RuleSet): ConfigFile {
  if (file === undefined)
    return { config: new PolicyConfig({}, "advisory"), bytes: Buffer.alloc(0), warnings: [], forms: [] };
  return explained(`The config ${quote(file)} cannot be used`, () => {
    const bytes = statSync(file).size > LARGEST_CONFIG ? undefined : readFileSync(file);
    if (bytes === undefined || bytes.length > LARGEST_CONFIG) throw new Error("it is larger than 16 MiB.");
    const text = textOf(bytes);
    const config = configIn(parseConfig(text), rules);
    const warnings = [...repeatedKeys(text), ...warningsOf(config, rules, new Date())];
    return { config, bytes, warnings, forms: formsRefusedByPulumi(bytes, text) };
  });
}
