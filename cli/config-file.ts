import { readFileSync, statSync } from "node:fs";
import { PolicyConfig } from "../core/config";
import type { RuleSet } from "../core/rule";
import { quote } from "../core/text";
import { formsRefusedByPulumi, parseConfig, repeatedKeys, textOf } from "./config/json-text";
import { configIn } from "./config/refusals";
import { warningsOf } from "./config/warnings";
import { explained } from "./failure";

const LARGEST_CONFIG = 16 * 1024 * 1024;

export interface ConfigFile {
  readonly config: PolicyConfig;
  /** The file is read once, since it may be a pipe. */
  readonly bytes: Buffer;
  readonly warnings: readonly string[];
  /** Sentences on how the file is saved, where the command takes that and Pulumi does not. */
  readonly forms: readonly string[];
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
