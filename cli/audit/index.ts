import { type Command, InvalidArgumentError } from "commander";
import { daysUntil, isDay } from "../../core/days";
import { listOf } from "../../core/text";
import { projectFolders } from "../../hosts/project-folder";
import { findConfig } from "../config-file";
import { deliver, prepareReports } from "../deliver";
import {
  append,
  loadPack,
  type Pack,
  type ReportOptions,
  type RuleOptions,
  withExample,
  withSharedOptions,
} from "../options";
import { findProject } from "../project";
import { resultOf } from "../result";
import { printError, printWarning, whileShowing } from "../terminal";
import { auditStacks } from "./audit-stacks";
import { backendStacks } from "./backend";
import { type Draft, planDraft, writeDraft } from "./draft";
import { listExemptions } from "./exemption-list";
import { type Filters, idleFilters, isFiltered } from "./filters";
import type { Source } from "./source";
import { type StateFiles, stateFiles } from "./state-files";

interface AuditOptions extends RuleOptions, ReportOptions, Filters {
  readonly showSecrets?: boolean;
  readonly draftExemptions?: string;
  readonly until?: string;
}

const EXPORTS_AT_ONCE = 4;

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .summary("judge every stack as it was last deployed")
    .description(
      "Judges the saved state of every stack of the current backend, or the states in files and folders.",
    )
    .argument("[paths...]", "exports, checkpoints, or folders of them, such as a backend's .pulumi");
  withExample(
    withSharedOptions(command),
    "audit --project shop --draft-exemptions policy.json --until 2031-01-31",
  )
    .option("--organization <name>", "only the stacks of this organisation")
    .option("--project <name>", "only this project; * stands for any text (may be repeated)", append)
    .option(
      "-s, --stack <name>",
      "only this stack, or project/stack; * stands for any text (may be repeated)",
      append,
    )
    .option("--tag <name[=value]>", "only the stacks with this tag (may be repeated)", append)
    .option("--show-secrets", "have Pulumi decrypt each state, in memory, so that secrets are checked too")
    .option("--draft-exemptions <file>", "write a config that exempts what blocks today")
    .option("--until <date>", "the last day of the drafted exemptions, as YYYY-MM-DD", lastDay)
    .action(runAudit);
}

async function runAudit(paths: string[], given: AuditOptions): Promise<void> {
  const options = { config: findConfig(), ...given };
  prepareReports("audit", options, [...paths, options.draftExemptions]);
  const audit = {
    ...loadPack(options),
    filters: options,
    now: new Date(),
    projectFolders: projectFolders(findProject()?.folder ?? ""),
  };
  const draft = draftOf(options, audit);
  const files = paths.length === 0 ? undefined : fromFiles(paths, options);
  const stacks = await auditStacks(
    files?.sources ?? (await fromBackend(options)),
    audit,
    files ? 1 : EXPORTS_AT_ONCE,
  );
  if (stacks.length === 0) {
    const where = paths.length === 0 ? "The current backend has no stack" : "Those paths hold no state";
    throw new Error(
      `${where}${isFiltered(options) ? " that the filters choose" : ""}, so nothing was audited.`,
    );
  }

  const results = stacks.map(({ result }) => result);
  const idle = idleFilters(
    results.map(({ name }) => name),
    options,
  );
  if (idle.length > 0) throw new Error(`No stack that the filters choose matches ${listOf(idle)}.`);
  for (const { name, error } of results) if (error !== null) printError(`${name}: ${error}`);
  const result = resultOf("audit", results, audit.rules.all, listExemptions(stacks, audit));
  await deliver({ ...result, skipped: files?.skipped }, options);
  if (draft !== undefined) writeDraft(draft, audit, results, audit.now);
}

function fromBackend(options: AuditOptions): Promise<Source[]> {
  return whileShowing("Pulumi is listing the stacks", backendStacks(options, options.showSecrets === true));
}

function fromFiles(paths: readonly string[], options: AuditOptions): StateFiles {
  const { organization, tag, showSecrets, config, report = [] } = options;
  if ((organization ?? tag) !== undefined)
    throw new Error(
      "A state has no organisation and no tags, so --organization and --tag cannot choose among files.",
    );
  if (showSecrets)
    printWarning(
      "--show-secrets decrypts only the stacks of a backend. What a file holds encrypted goes unchecked.",
    );
  return stateFiles(paths, [...report.map(({ file }) => file), ...(config === undefined ? [] : [config])]);
}

function draftOf({ draftExemptions, until, config }: AuditOptions, pack: Pack): Draft | undefined {
  if (draftExemptions !== undefined && until !== undefined)
    return planDraft(draftExemptions, until, config, pack);
  if ((draftExemptions ?? until) !== undefined)
    throw new Error("--draft-exemptions FILE and --until DATE go together.");
  return undefined;
}

function lastDay(text: string): string {
  if (!isDay(text)) throw new InvalidArgumentError("Write a day of the calendar as YYYY-MM-DD.");
  if (daysUntil(text, new Date()) < 0) throw new InvalidArgumentError("That day has passed.");
  return text;
}
