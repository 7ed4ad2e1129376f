import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { policiesOf } from "../../core/config";
import { nodesEnded } from "../../core/loss";
import { placeOf } from "../../core/urn";
import type { Refreshing } from "../../hosts/preview/changes";
import { checkSteps } from "../../hosts/preview/check-steps";
import type { Digest } from "../../hosts/preview/digest";
import { lossesIn } from "../../hosts/preview/losses";
import { projectFolders } from "../../hosts/project-folder";
import { failedRules, unshownToPack } from "../completeness";
import { reasonOf } from "../failure";
import type { Pack, RuleOptions } from "../options";
import { pathInRepository, placer, repositoryRoot } from "../positions";
import { blocks, reported, type ReportedFinding, type StackResult, unjudged, withException } from "../result";
import { printAside, printError, printWarning, whileShowing } from "../terminal";
import { accept, type AcceptOptions } from "./accept";
import { mergeFindings } from "./merge";
import { alwaysRefreshes, findProject, type Project } from "./project";
import { readPulumiFlags } from "./pulumi-flags";
import { asidesOf, failureOf } from "./pulumi-output";
import { type Preview, runPreview } from "./run-pulumi";

export interface PreviewOptions extends RuleOptions, AcceptOptions {
  /** False after `--no-refresh`. */
  readonly refresh: boolean;
}

/** Previews the stack and judges it. What keeps it from being judged becomes its `error`, so that every report says so. */
export async function previewStack(
  args: readonly string[],
  options: PreviewOptions,
  pack: Pack,
): Promise<StackResult> {
  const { cwd, refresh, ...flags } = readPulumiFlags(args, process.env);
  const project = findProject(cwd);
  const unknown = unjudged(
    basename(project?.folder ?? process.cwd()),
    project === undefined ? null : pathInRepository(project.file),
    null,
  );

  try {
    const preview = await whileShowing(
      options.refresh ? "Pulumi is reading the cloud and previewing" : "Pulumi is previewing",
      runPreview({ ...options, ...flags, args, config: pack.config, projectFolder: project?.folder }),
    );
    const firstStep = preview.digest?.steps?.[0];
    if (firstStep === undefined) return { ...unknown, error: showFailure(preview, [], project) };
    if (project === undefined)
      throw new Error("Pulumi previewed a project whose Pulumi.yaml cannot be found.");
    const refreshing = { isRefreshed: options.refresh, willRefresh: refresh ?? alwaysRefreshes(project) };
    const {
      losses = [],
      failed,
      ...judged
    } = await judge(preview, { project, pack, refreshing, accepted: options });
    const error = showFailure(
      preview,
      judged.findings,
      project,
      failedRules(failed, pack) ??
        (preview.exitCode === 0 ? unshownToPack(preview.digest ?? {}, preview.packLog, pack) : undefined),
    );
    const nodesLost = losses.reduce((sum, loss) => sum + (nodesEnded(loss) ?? 0), 0);
    const place = placeOf(firstStep.urn);
    return {
      ...unknown,
      name: `${place.project}/${place.stack}`,
      error,
      checked: preview.packLog.checked,
      ...(error === null && { nodesLost, losses }),
      ...judged,
    };
  } catch (error) {
    printError(reasonOf(error));
    return { ...unknown, error: withoutMachine(reasonOf(error), project) };
  }
}

/** Prints what Pulumi has to say, and gives the stack's `error`. */
function showFailure(
  preview: Preview,
  findings: readonly ReportedFinding[],
  project: Project | undefined,
  shortfall?: string,
): string | null {
  const ofPulumi = failureOf(preview, findings);
  const failure = (preview.isInterrupted ? undefined : preview.packLog.unfinished) ?? ofPulumi ?? shortfall;
  for (const aside of asidesOf(preview, ofPulumi !== undefined)) printAside(aside);
  if (failure === undefined) return null;
  if (!/^(.*: )?error: /.test(failure)) printError(failure);
  return withoutMachine(failure, project);
}

interface Circumstances {
  readonly project: Project;
  readonly pack: Pack;
  readonly refreshing: Refreshing;
  readonly accepted: AcceptOptions;
}

async function judge(
  { digest = {}, packLog, events }: Preview,
  { project, pack, refreshing, accepted }: Circumstances,
): Promise<Pick<StackResult, "notes" | "findings" | "losses"> & { failed: string[] }> {
  const environment = {
    now: new Date(),
    stackConfig: digest.config ?? {},
    projectFolders: projectFolders(project.folder),
  };
  const ofSteps = await checkSteps(digest, {
    ...pack,
    ...refreshing,
    environment,
    packFindings: packLog.findings.map(({ policy, messageId, urn }) => ({
      policy,
      messageId: messageId ?? "",
      urn: urn ?? undefined,
    })),
  });
  const edits = accept(
    ofSteps.findings.map((finding) => withException(reported(finding), pack.config)),
    accepted,
    digest,
  );
  for (const warning of edits.warnings) printWarning(warning);

  const findings = [...edits.findings, ...mergeFindings(withLevels(packLog.findings, pack), events)];
  const canAccept = edits.findings.some((finding) => blocks(finding) && finding.loss !== null);
  return {
    failed: [...packLog.failed, ...ofSteps.failed],
    losses: lossesIn(digest, refreshing, environment),
    notes: [refreshNote(refreshing), ...(canAccept ? [ACCEPT_NOTE] : [])],
    findings: withPositions(findings, digest, project),
  };
}

/** An exempted finding has no event to take its level from. */
function withLevels(findings: readonly ReportedFinding[], { rules, config }: Pack): ReportedFinding[] {
  const levels = new Map(policiesOf(rules, config).map(({ rule, level }) => [rule.name, level]));
  return findings.map((finding) => ({
    ...finding,
    level: levels.get(finding.policy) === "advisory" ? "advisory" : "mandatory",
  }));
}

/** A resource that the program no longer has is placed where its old state says, if that file is still there. */
function withPositions(
  findings: ReportedFinding[],
  { steps = [] }: Digest,
  project: Project,
): ReportedFinding[] {
  if (findings.length === 0) return findings;
  const states = steps.flatMap(({ op, newState }) => (op === "refresh" ? [] : (newState ?? [])));
  const gone = steps.flatMap(({ op, oldState }) => (op === "delete" ? (oldState ?? []) : []));
  const positionOf = placer([...gone, ...states], project.folder);
  return findings.map((finding) => ({ ...finding, position: positionOf(finding.urn) }));
}

const ACCEPT_NOTE = "If you mean a loss that blocks, --accept with the resource's name lets it through once.";

function refreshNote({ isRefreshed, willRefresh }: Refreshing): string {
  const update = willRefresh ? "a `pulumi up` that refreshes" : "a plain `pulumi up`";
  return isRefreshed
    ? `Judged as ${update}, against what the cloud has now.`
    : `Judged as ${update}, against state alone. With --no-refresh, live sizes, drift and stranded pools ` +
        "could not be seen, so the update may end more nodes than this report says.";
}

/** A report may be posted where anyone can read it. Standard error has the whole text. */
function withoutMachine(error: string, project: Project | undefined): string {
  const root = project && repositoryRoot(dirname(project.file));
  const folders = [
    [root, "."],
    [homedir(), "~"],
  ] as const;
  return folders.reduce(
    (text, [folder, name]) => (folder && dirname(folder) !== folder ? text.replaceAll(folder, name) : text),
    error.replace(/^\s+(at |File ").*\n?/gm, "").trim(),
  );
}
