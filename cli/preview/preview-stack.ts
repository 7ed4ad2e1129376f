import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { isPoolType } from "../../clouds/all";
import { twinOf } from "../../clouds/twins";
import { totalEnded } from "../../core/loss";
import { quote } from "../../core/text";
import { nameOf, placeOf, typeOf } from "../../core/urn";
import { protectedAmong, protectedIn } from "../../hosts/preview/digest";
import { failedRules, unshownToPack } from "../completeness";
import { reasonOf } from "../failure";
import type { Pack, RuleOptions } from "../options";
import { pathInRepository, repositoryRoot } from "../positions";
import { alwaysRefreshes, findProject, type Project } from "../project";
import { type ReportedFinding, type StackResult, unjudged } from "../result";
import { printAside, printError } from "../terminal";
import type { AcceptOptions } from "./accept";
import { type Applier, judge, type JudgedUpdate } from "./judge";
import { readPulumiFlags } from "./pulumi-flags";
import { asidesOf, failureOf } from "./pulumi-output";
import { type Preview, type Request, runPreview } from "./run-pulumi";

export interface PreviewOptions extends RuleOptions, AcceptOptions {
  /** False after `--no-refresh`. */
  readonly refresh?: boolean;
}

export interface Judged {
  readonly stack: StackResult;
  /** Left out if there is an error. */
  readonly update?: JudgedUpdate & { readonly request: Request };
}

/** Previews the stack and judges it. What keeps it from being judged becomes its `error`, so that every report says so. */
export async function previewStack(
  args: readonly string[],
  options: PreviewOptions,
  pack: Pack,
  applier: Applier,
): Promise<Judged> {
  const { cwd, refresh, ...flags } = readPulumiFlags(args, process.env);
  const project = findProject(cwd);
  const source = project === undefined ? null : pathInRepository(project.file);
  const unknown = {
    ...unjudged(basename(project?.folder ?? process.cwd()), source, null),
    config: pack.configFile,
  };

  try {
    const isRefreshed = options.refresh !== false;
    const request = {
      ...options,
      ...flags,
      args,
      refresh: isRefreshed,
      config: pack.config,
      projectFolder: project?.folder,
    };
    const preview = await pastProtect(request, await runPreview(request));
    const firstStep = preview.digest?.steps?.[0];
    if (firstStep === undefined) return { stack: { ...unknown, error: showFailure(preview, [], project) } };
    if (project === undefined)
      throw new Error("Pulumi previewed a project whose Pulumi.yaml cannot be found.");

    const place = placeOf(firstStep.urn);
    const refreshing = { isRefreshed, willRefresh: refresh ?? alwaysRefreshes(project) };
    const { findings, notes, failed, update } = await judge(preview, {
      project,
      pack,
      refreshing,
      applier,
      accepted: options,
      stack: place.stack,
    });
    const shortfall =
      failedRules(failed, pack) ??
      (preview.exitCode === 0 ? unshownToPack(preview.digest ?? {}, preview.packLog, pack) : undefined);
    const error = showFailure(preview, findings, project, shortfall);
    const stack = {
      ...unknown,
      name: `${place.project}/${place.stack}`,
      error,
      checked: preview.packLog.checked,
      notes,
      findings,
    };
    if (error !== null) return { stack };
    const { losses } = update;
    return {
      stack: { ...stack, nodesLost: totalEnded(losses), losses },
      update: { ...update, request: { ...request, refresh: refreshing.willRefresh } },
    };
  } catch (error) {
    printError(reasonOf(error));
    return { stack: { ...unknown, error: withoutMachine(reasonOf(error), project) } };
  }
}

/** The engine ends a preview at a protected pool, and so hides the rest. Since 3.256 it can be told to go on. */
async function pastProtect(request: Request, first: Preview): Promise<Preview> {
  const stops = first.digest?.diagnostics?.flatMap((each) => protectedIn(each) ?? []) ?? [];
  const isOurs = (urn: string): boolean => isPoolType(twinOf(typeOf(urn)));
  if (stops.length === 0 || !stops.every(isOurs)) return first;
  const second = await runPreview({ ...request, args: [...request.args, "--ignore-protect"] });
  if (second.digest?.steps === undefined) return second.isInterrupted ? second : first;
  const refused = [...new Set([...stops, ...protectedAmong(second.digest.steps)])];
  const other = refused.find((urn) => !isOurs(urn));
  if (other !== undefined)
    throw new Error(
      `The update has to delete or replace ${quote(nameOf(other))}, which Pulumi refuses because of protect.`,
    );
  return { ...second, digest: { ...second.digest, refused } };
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
