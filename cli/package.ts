import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commandRules } from "../hosts/preview/rules";

const MANIFEST = require.resolve("clusterguard/package.json");

export const VERSION = (JSON.parse(readFileSync(MANIFEST, "utf8")) as { version: string }).version;
export const POLICY_NAMES = commandRules().all.map(({ name }) => name);

/** Undefined for a policy that is not ours. */
export function pageOf(policy: string): string | undefined {
  return POLICY_NAMES.includes(policy)
    ? readFileSync(join(dirname(MANIFEST), "docs/policies", `${policy}.md`), "utf8")
    : undefined;
}
