import { existsSync, readFileSync } from "node:fs";
import { dayOf } from "../../core/days";
import type { Exemption } from "../../core/exemptions";
import { grouped } from "../../core/groups";
import { counted, quote } from "../../core/text";
import { placeOf } from "../../core/urn";
import { withExemptions } from "../config/additions";
import { isUnicode, repeatedKeys, textOf } from "../config/json-text";
import type { ConfigFile } from "../config-file";
import { explained } from "../failure";
import { isSameFile, writeWhole } from "../files";
import { blocks, type StackResult } from "../result";
import { printAside, printWarning } from "../terminal";

export interface Draft {
  readonly file: string;
  /** The last day of every drafted exemption. */
  readonly until: string;
  /** Set when `file` is that of `--config`, the only one that a draft may replace. */
  readonly replacesConfig: boolean;
}

/** Throws if the draft would overwrite a file that the audit does not read, or could not keep all of the config. */
export function planDraft(
  file: string,
  until: string,
  configFile: string | undefined,
  { bytes }: ConfigFile,
): Draft {
  const replacesConfig = existsSync(file);
  if (replacesConfig && (configFile === undefined || !isSameFile(file, configFile)))
    throw new Error(
      `${quote(file)} exists. To add to it, also pass it as --config. Otherwise name a new file.`,
    );
  if (!isUnicode(bytes))
    throw new Error(
      "The config is not UTF-8, but perhaps Windows-1252, and a draft would garble its accented letters. Save it as UTF-8 first.",
    );
  const [repeated] = repeatedKeys(textOf(bytes));
  if (repeated !== undefined) throw new Error(`${repeated} Remove one of them before you draft.`);
  return { file, until, replacesConfig };
}

/** Writes the config, with an exemption for each finding that blocks. */
export function writeDraft(
  { file, until, replacesConfig }: Draft,
  { config, bytes }: ConfigFile,
  stacks: readonly StackResult[],
  now: Date,
): void {
  const drafted = exemptionsFor(stacks, { reason: `Found by the audit of ${dayOf(now)}.`, expires: until });
  explained(`The draft ${quote(file)} was not written`, () => {
    if (replacesConfig ? !readFileSync(file).equals(bytes) : existsSync(file))
      throw new Error("it has changed since the audit began.");
    const under = config.isVersioned ? ["policies"] : [];
    const text = [...drafted].reduce(
      (before, [policy, added]) => withExemptions(before, [...under, policy], added),
      textOf(bytes) || "{}\n",
    );
    writeWhole(file, text);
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
