import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { checksOf, CLOUDS } from "../../clouds/all";
import { belongsTo } from "../../clouds/check";
import type { Level, Rule } from "../../core/rule";
import { commandRules } from "../../hosts/preview/rules";
import { editRules } from "../../policies/edits";
import { CHECKOUT } from "../engine/files";

const CHECK_TABLE = /(?<=^### Checks\n\n)(\|.*\n)+/m;
const POLICY_TABLE = /^\| Policy .*\n(\|.*\n)+/m;

/** What follows from the rules, by the file that holds it. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const rules = commandRules().all;
  const read = (file: string): string => readFileSync(join(CHECKOUT, file), "utf8");
  const pages = rules.map(({ name }) => {
    const page = `docs/policies/${name}.md`;
    return [page, read(page).replace(CHECK_TABLE, () => checkTable(name))] as const;
  });
  const files = {
    ...Object.fromEntries(pages),
    "README.md": read("README.md").replace(POLICY_TABLE, () => policyTable(rules)),
    "configs/audit.json": configAt("advisory", rules),
    "configs/strict.json": configAt("mandatory", rules),
  };
  const formatted = Object.entries(files).map(async ([file, text]) => {
    const filepath = join(CHECKOUT, file);
    return [file, await format(text, { ...(await resolveConfig(filepath)), filepath })] as const;
  });
  return Object.fromEntries(await Promise.all(formatted));
}

function policyTable(rules: readonly Rule[]): string {
  const rows = rules.map((rule) => {
    const { name, level, description } = rule;
    const where = editRules.includes(rule) ? " Only in the command." : "";
    return `| [\`${name}\`](docs/policies/${name}.md) | \`${level}\` | ${description}${where} |`;
  });
  return ["| Policy | Level | What it says |", "| - | - | - |", ...rows, ""].join("\n");
}

function checkTable(policy: string): string {
  const rows = CLOUDS.flatMap((cloud) =>
    checksOf(cloud)
      .filter((check) => belongsTo(check, policy))
      .map(({ id, summary }) => `| ${cloud.name} | ${summary} | \`${id}\` |`),
  );
  return ["| Cloud | What it reports | Message id |", "| - | - | - |", ...new Set(rows), ""].join("\n");
}

function configAt(all: Level, rules: readonly Rule[]): string {
  const exceptions = rules.flatMap((rule) => {
    const level = onlySafeLevel(rule) ?? all;
    return level === all ? [] : [[rule.name, level] as const];
  });
  return JSON.stringify({ all, ...Object.fromEntries(exceptions) }, undefined, 2);
}

/** A remediation runs at no other level, and a mandatory finding on the stack also blocks its repair and `destroy`. */
function onlySafeLevel({ level, stack, neverBlocks }: Rule): Level | undefined {
  if (level === "remediate") return level;
  return stack === undefined && !neverBlocks ? undefined : "advisory";
}
