import { readFileSync } from "node:fs";
import type * as Yaml from "js-yaml";
import { decode } from "whatwg-encoding";
import type { Wire } from "../core/wire";

/** What a project's Pulumi.yaml, or a stack's file, holds. */
export function readSettings(file: string): Wire {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an audit reads no settings
  const { load } = require("js-yaml") as typeof Yaml;
  const text = decode(readFileSync(file), "UTF-8");
  try {
    return (load(text, { json: true }) ?? {}) as Wire;
  } catch (error) {
    const { reason, mark } = error as Yaml.YAMLException;
    // eslint-disable-next-line preserve-caught-error -- the parser's own message quotes the file, which may hold a secret
    throw new Error(`${file} is not valid YAML: ${reason} (line ${mark.line + 1}).`);
  }
}
