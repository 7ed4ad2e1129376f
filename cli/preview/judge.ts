import { listPaths } from "../../clouds/wording";
import { policiesOf } from "../../core/config";
import { totalEnded } from "../../core/loss";
import type { ChangedResource, Resource } from "../../core/resource";
import { throughCommand } from "../../core/snippets";
import { quote } from "../../core/text";
import { languageAt } from "../../hosts/language";
import type { Refreshing } from "../../hosts/preview/changes";
import { checkSteps, withoutRepeatedAdvice } from "../../hosts/preview/check-steps";
import type { Digest } from "../../hosts/preview/digest";
import { Outlook, type PoolLoss } from "../../hosts/preview/outlook";
import { projectFolders } from "../../hosts/project-folder";
import { isAboutOtherWay } from "../../policies/node-pool-kept";
import type { Pack } from "../options";
import { placer } from "../positions";
import type { Project } from "../project";
import { type ReportedFinding, withException } from "../result";
import { printWarning } from "../terminal";
import { accept, type AcceptOptions } from "./accept";
import { configSources, type SizedFinding, withSizes } from "./config-sources";
import { mergeFindings } from "./merge";
import { liftedProtections, protectionStands } from "./protect";
import { withReviewFix } from "./review";
import type { Preview } from "./run-pulumi";

/** Who applies the update: a `pulumi up`, the command itself, or whoever holds a receipt, with a refresh or without. */
export type Applier = "pulumi" | "clusterguard" | "receipt";

interface Circumstances {
  readonly project: Project;
  readonly stack: string;
  readonly pack: Pack;
  readonly refreshing: Refreshing;
  readonly applier: Applier;
  readonly accepted: AcceptOptions;
}

export interface JudgedUpdate {
  readonly outlook: Outlook;
  readonly losses: readonly PoolLoss[];
  /** What the command does first. These are the URNs that state has. */
  readonly toRefresh: readonly string[];
  readonly toUnprotect: readonly string[];
}

interface Verdict {
  readonly findings: ReportedFinding[];
  readonly notes: string[];
  /** The names of the rules that did not run to their end. */
  readonly failed: string[];
  readonly update: JudgedUpdate;
}

/** Runs the rules on edits over a preview's steps, and joins their findings with those of the packs. */
export async function judge(
  { digest: shown = {}, packLog, events }: Preview,
  circumstances: Circumstances,
): Promise<Verdict> {
  const { project, pack, applier, accepted } = circumstances;
  const environment = {
    now: new Date(),
    stackConfig: shown.config ?? {},
    projectFolders: projectFolders(project.folder),
    language: languageAt(project.folder),
  };
  const packFindings = packLog.findings.map(({ policy, messageId, urn }) => ({
    policy,
    messageId: messageId ?? "",
    urn: urn ?? undefined,
  }));
  const failed = [...packLog.failed];
  async function check(digest: Digest, way: Refreshing): Promise<SizedFinding[]> {
    const judgement = await checkSteps(digest, { ...pack, ...way, environment, packFindings });
    failed.push(...judgement.failed);
    // Only whoever runs `pulumi up` is left to choose the other way.
    const relevant = judgement.findings.filter((each) => applier === "pulumi" || !isAboutOtherWay(each));
    return relevant.map((finding) => withException(withSizes(finding), pack.config));
  }

  const isOurs = applier === "clusterguard";
  const stale = isOurs ? new Outlook(shown, circumstances.refreshing, environment).stalePools : [];
  const refreshing = { ...circumstances.refreshing, refreshedFirst: new Set(stale.map(({ urn }) => urn)) };
  const ways =
    applier === "receipt"
      ? [false, true].map((willRefresh) => ({ ...refreshing, willRefresh }))
      : [refreshing];

  const canLift = isOurs && shown.refused !== undefined;
  const lifted = canLift ? liftedProtections(await check(shown, refreshing), accepted, shown) : [];
  const digest = {
    ...shown,
    refused: shown.refused?.filter((urn) => !lifted.some((finding) => finding.urn === urn)),
  };
  const ofWays = [];
  for (const way of ways) ofWays.push(...(await check(digest, way)));
  const edits = accept(
    [...lifted, ...distinct(ofWays).map((each) => protectionStands(each, isOurs && !canLift))],
    accepted,
    digest,
  );
  for (const warning of edits.warnings) printWarning(warning);

  const outlooks = ways.map((way) => new Outlook(digest, way, environment));
  const [outlook] = outlooks as [Outlook];
  const inState = (pools: readonly ChangedResource[]): string[] =>
    pools.map(({ urn, change }) => change.previous?.urn ?? urn);
  const offered = edits.findings.map((each) =>
    withReviewFix(each, { ...accepted, ...environment, file: pack.configFile }),
  );
  const findings = withoutRepeatedAdvice([
    ...offered,
    ...mergeFindings(withLevels(packLog.findings, pack), events),
  ]);
  return {
    findings: placed(applier === "pulumi" ? findings : findings.map(withOurCommands), digest, circumstances),
    notes: [wayNote(applier, refreshing, stale)],
    failed,
    update: {
      outlook,
      losses: worstOf(outlooks.map(({ losses }) => losses)).sort((a, b) => a.urn.localeCompare(b.urn, "en")),
      toRefresh: inState(stale),
      toUnprotect: inState(
        outlook.resources.filter(({ urn }) => lifted.some((finding) => finding.urn === urn)),
      ),
    },
  };
}

/** This goes by the text, which is all that there is of the finding of a pack that the organisation requires. */
function withOurCommands(finding: SizedFinding): SizedFinding {
  return {
    ...finding,
    message: throughCommand(finding.message),
    fixes: finding.fixes.map((fix) => ({ ...fix, code: fix.code && throughCommand(fix.code) })),
  };
}

/** A fault that both ways have is reported once. */
function distinct(findings: readonly SizedFinding[]): SizedFinding[] {
  return [
    ...new Map(
      findings.map((each) => [JSON.stringify([each.policy, each.urn, each.message]), each]),
    ).values(),
  ];
}

function worstOf(ways: readonly PoolLoss[][]): PoolLoss[] {
  return ways.reduce((worst, losses) => (totalEnded(losses) > totalEnded(worst) ? losses : worst));
}

/** An exempted finding has no event to take its level from. */
function withLevels(findings: readonly SizedFinding[], { rules, config }: Pack): SizedFinding[] {
  const levels = new Map(policiesOf(rules, config).map(({ rule, level }) => [rule.name, level]));
  return findings.map((finding) => ({
    ...finding,
    level: levels.get(finding.policy) === "advisory" ? "advisory" : "mandatory",
  }));
}

/** A resource that the program no longer has is placed where its old state says, if that file is still there. */
function placed(
  findings: readonly SizedFinding[],
  { steps = [], config = {} }: Digest,
  { project, stack }: Circumstances,
): ReportedFinding[] {
  if (findings.length === 0) return [];
  const states = steps.flatMap(({ op, newState }) => (op === "refresh" ? [] : (newState ?? [])));
  const gone = steps.flatMap(({ op, oldState }) => (op === "delete" ? (oldState ?? []) : []));
  const [placementOf, sourcesOf] = [
    placer([...gone, ...states], project.folder),
    configSources(config, stack, project),
  ];
  // The engine takes resources in any order.
  const inOrder = findings.toSorted((a, b) => (a.urn ?? "").localeCompare(b.urn ?? "", "en"));
  return inOrder.map(({ sizes = [], ...finding }) => {
    const placement = placementOf(finding.urn);
    return { ...finding, ...placement, related: [...placement.related, ...sourcesOf(sizes)] };
  });
}

function wayNote(
  applier: Applier,
  { isRefreshed, willRefresh }: Refreshing,
  stale: readonly Resource[],
): string {
  const names = listPaths(stale.map(({ name }) => quote(name)));
  const update = {
    pulumi: willRefresh ? "a `pulumi up` that refreshes" : "a plain `pulumi up`",
    clusterguard: willRefresh
      ? "an update that refreshes"
      : stale.length > 0
        ? `an update that first refreshes the stale count of ${names}`
        : "an update that does not refresh",
    receipt: "an update with a refresh, and as one without",
  }[applier];
  return isRefreshed
    ? `Judged as ${update}, against what the cloud has now.`
    : `Judged as ${update}, against state alone. With --no-refresh, live sizes, drift and stranded pools ` +
        "could not be seen, so the update may end more nodes than this report says.";
}
