import { checkStack } from "../../core/driver";
import type { Exemption } from "../../core/exemptions";
import type { Resource } from "../../core/resource";
import type { Run } from "../../core/run";
import { placeOf } from "../../core/urn";
import { resourcesOf } from "../../hosts/state/resources";
import { readState, type SavedState } from "../../hosts/state/saved-state";
import { NOTHING_CHECKED, tally } from "../../hosts/tally";
import { failedRules } from "../completeness";
import { reasonOf } from "../failure";
import type { Pack } from "../options";
import { placer } from "../positions";
import { wasInterrupted } from "../pulumi-process";
import { reported, type StackResult, unjudged, withException } from "../result";
import { showProgress } from "../terminal";
import { type Filters, mayBeChosen } from "./filters";
import type { Source } from "./source";

export interface Audit extends Pack {
  readonly filters: Filters;
  readonly now: Date;
  /** Those of the project that the command runs in, if any. */
  readonly projectFolders: readonly string[];
}

export interface AuditedStack {
  readonly result: StackResult;
  readonly usedExemptions: ReadonlySet<Exemption>;
}

/** Audits `atOnce` stacks at a time, and keeps only the result of each, so that memory does not grow with their number. */
export async function auditStacks(
  sources: readonly Source[],
  audit: Audit,
  atOnce: number,
): Promise<AuditedStack[]> {
  const stacks: (AuditedStack | undefined)[] = [];
  const waiting = sources.entries();
  let done = 0;
  async function work(): Promise<void> {
    for (const [index, source] of waiting) {
      if (wasInterrupted()) return;
      showProgress(`Audited ${done} of ${sources.length} stacks. Reading ${source.name}`);
      stacks[index] = await auditStack(source, audit);
      done++;
    }
  }
  await Promise.all(Array.from({ length: atOnce }, work));
  if (wasInterrupted()) throw new Error("The audit was interrupted.");
  return stacks.filter((stack) => stack !== undefined);
}

/** Undefined if the state shows that the filters leave the stack out. */
async function auditStack(
  source: Source,
  { rules, config, configFile, filters, now, projectFolders }: Audit,
): Promise<AuditedStack | undefined> {
  try {
    const state = readState(await source.read());
    const name = (source.keepsName ? undefined : nameIn(state)) ?? source.name;
    if (name !== source.file && !mayBeChosen(name, filters)) return undefined;

    const environment = { now, stackConfig: {}, projectFolders };
    const resources = resourcesOf(state.resources);
    let checked = NOTHING_CHECKED;
    const count = (run: Run, resource: Resource): void => void (checked = tally(checked, run, resource));
    const { findings, usedExemptions, failed } = await checkStack(
      rules,
      config,
      resources,
      environment,
      count,
    );
    const present = state.resources.filter((each) => each.delete !== true);
    const onlyRead = new Set(present.flatMap(({ urn, external }) => (external === true ? [urn] : [])));
    const positionOf = placer(findings.length === 0 ? [] : present);
    const result = {
      name,
      source: source.file,
      config: configFile,
      error: failedRules(failed, { rules, config }) ?? null,
      checked: { ...checked, resources: Math.max(0, checked.resources - onlyRead.size) },
      nodesLost: null,
      findings: findings
        .filter(({ urn = "" }) => !onlyRead.has(urn))
        .map((finding) => withException(reported(finding, positionOf(finding.urn)), config)),
    };
    return { result, usedExemptions };
  } catch (error) {
    const result = unjudged(source.name, source.file, reasonOf(error));
    return { result, usedExemptions: new Set() };
  }
}

function nameIn({ resources: [first], stack }: SavedState): string | undefined {
  if (first === undefined) return stack?.split("/").slice(-2).join("/");
  const place = placeOf(first.urn);
  return `${place.project}/${place.stack}`;
}
