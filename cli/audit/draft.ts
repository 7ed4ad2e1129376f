import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { PolicyConfig } from "../../core/config";
import { dayOf } from "../../core/days";
import type { Exemption } from "../../core/exemptions";
import { grouped } from "../../core/groups";
import { parseJson } from "../../core/json";
import { counted, quote } from "../../core/text";
import { placeOf } from "../../core/urn";
import { explained } from "../failure";
import { blocks, type StackResult } from "../result";
import { printAside, printWarning } from "../terminal";

export interface Draft {
  readonly file: string;
  /** The last day of every drafted exemption. */
  readonly until: string;
  /** Set when `file` is that of `--config`, the only one that a draft may replace. */
  readonly replacesConfig: boolean;
}

/** Throws if the draft would overwrite a file that the audit does not read. */
export function planDraft(file: string, until: string, configFile: string | undefined): Draft {
  const replacesConfig = existsSync(file);
  if (replacesConfig && (configFile === undefined || realpathSync(file) !== realpathSync(configFile)))
    throw new Error(
      `${quote(file)} exists. To add to it, also pass it as --config. Otherwise name a new file.`,
    );
  return { file, until, replacesConfig };
}

/** Writes the config, with an exemption for each finding that blocks. */
export function writeDraft(
  { file, until, replacesConfig }: Draft,
  config: PolicyConfig,
  stacks: readonly StackResult[],
  now: Date,
): void {
  const drafted = exemptionsFor(stacks, { reason: `Found by the audit of ${dayOf(now)}.`, expires: until });
  explained(`The draft ${quote(file)} was not written`, () => {
    if (
      replacesConfig &&
      !isDeepStrictEqual(parseJson(readFileSync(file, "utf8").trim() || "{}"), config.written)
    )
      throw new Error("it has changed since the audit read it.");
    const text = `${JSON.stringify(withExemptions(config, drafted), undefined, 2)}\n`;
    writeFileSync(file, text, { flag: replacesConfig ? "w" : "wx" });
  });

  printAside(
    `Wrote ${quote(file)}, with ${counted([...drafted.values()].flat().length, "new exemption")} until ${until}.`,
  );
  const failed = stacks.filter(({ error }) => error !== null).length;
  if (failed > 0)
    printWarning(`The draft has nothing for ${counted(failed, "stack")} that could not be judged.`);
  const hidden = stacks.filter(({ findings }) =>
    findings.some(({ messageId }) => ENCRYPTED.has(messageId)),
  ).length;
  if (hidden > 0)
    printWarning(
      `Encrypted values in ${counted(hidden, "stack")} went unchecked, and a preview will see them. To draft for those too, audit the backend with --show-secrets.`,
    );
}

const ENCRYPTED: ReadonlySet<string | null> = new Set(["codeEncrypted", "encryptedInputs"]);

/**
 * By policy. A whole URN names one resource of one stack, where a name alone would take in its namesakes. The
 * message id keeps it from covering a new fault of that resource.
 */
function exemptionsFor(
  stacks: readonly StackResult[],
  terms: Pick<Exemption, "reason" | "expires">,
): Map<string, Exemption[]> {
  const faults = stacks
    .flatMap(({ findings }) => findings.filter(blocks))
    .flatMap(({ policy, urn, messageId }) =>
      urn === null || messageId === null ? [] : { policy, urn, messageId },
    );
  const distinct = new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values();
  return new Map(
    [...grouped(distinct, ({ policy }) => [policy])].map(([policy, all]) => [
      policy,
      all.map(({ urn, messageId }) => ({ ...placeOf(urn), resource: urn, messageId, ...terms })),
    ]),
  );
}

function withExemptions(config: PolicyConfig, drafted: ReadonlyMap<string, Exemption[]>): object {
  const changed = [...drafted].map(([policy, added]) => {
    const entry = config.entry(policy) as { exemptions?: Exemption[] };
    return [policy, { ...entry, exemptions: [...(entry.exemptions ?? []), ...added] }] as const;
  });
  return config.isVersioned
    ? { ...config.written, policies: { ...config.entries, ...Object.fromEntries(changed) } }
    : { ...config.written, ...Object.fromEntries(changed) };
}
