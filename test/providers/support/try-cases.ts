import assert from "node:assert/strict";
import { checkResources } from "../../../testing";
import type { Project, Run } from "../../../tools/engine/project";
import { follows } from "../../support/follows";
import { Cloud } from "../cloud";
import { type Case, listed, merged } from "./case";
import {
  assertOnLoopback,
  type Declaration,
  packageOf,
  programOf,
  projectOn,
  targetOf,
  urnOf,
} from "./stack";
import { Trial } from "./trial";

/**
 * Makes a test of each case, on a new resource and on a running one. A run of Pulumi takes seconds whatever it
 * holds, so the cases share one stack, and take each step together.
 */
export function tryCases(title: string, cases: Case[]) {
  inOneStack(
    title,
    cases.filter(({ fix }) => fix !== undefined),
  );
  // These only show what a provider does, which stays the same until its version changes.
  inOneStack(
    `${title}, with no fix (long)`,
    cases.filter(({ fix }) => fix === undefined),
  );
}

function inOneStack(title: string, cases: Case[]) {
  const trials = cases.flatMap((each, index) => [
    ...(each.onNew ? [new Trial(`new${index}`, each, each.onNew, false)] : []),
    ...(each.onRunning ? [new Trial(`run${index}`, each, each.onRunning, true)] : []),
  ]);

  describe(title, () => {
    let cloud: Cloud;
    before(async () => {
      cloud = await Cloud.start();
      await new SharedStack(
        cloud,
        await projectOn(
          cloud,
          cases.map(({ kind }) => kind),
        ),
        trials,
      ).play();
    });
    after(() => cloud?.close());

    for (const trial of trials) {
      const { fix, title } = trial.source;
      const subject = trial.isRunning ? "a running resource" : "a new resource";
      if (fix === undefined) it(`${title}, on ${subject}`, () => trial.check(cloud));
      for (const each of listed(fix ?? [])) {
        follows(each, subject, title, (compare) => {
          compare(trial.findings, trial.remaining);
          trial.check(cloud);
        });
      }
    }

    it("keeps the provider on loopback", () => assertOnLoopback(cloud, cases));
  });
}

class SharedStack {
  constructor(
    private readonly cloud: Cloud,
    private readonly project: Project,
    private readonly trials: Trial[],
  ) {}

  async play() {
    await this.deploy(this.trials.filter(({ isRunning }) => isRunning));
    await this.findFaults(this.trials.filter(({ source }) => source.fix !== undefined));
    const longest = Math.max(...this.trials.map(({ steps }) => steps.length));
    for (let index = 0; index < longest; index++) await this.takeStep(index);
  }

  private async deploy(trials: Trial[]) {
    if (trials.length === 0) return;
    for (const trial of trials) trial.declared = trial.deployed;
    succeeded(await this.project.up({ pack: null, flags: [...this.aimAt(trials), "--continue-on-error"] }));
    for (const trial of trials) trial.age(this.cloud);
    await this.refresh(trials.filter(({ source }) => source.refreshed));
    for (const trial of trials) trial.declared = trial.faulty;
  }

  /** A mandatory finding would end the preview, so every policy only advises. */
  private async findFaults(trials: Trial[]) {
    const previewed = trials.filter(({ source }) => !source.stopsPreview);
    const settings = ({ source }: Trial) => ({ refresh: !!source.foundOnRefresh, live: !!source.live });
    for (const [{ refresh, live }, group] of groupBy(previewed, settings)) {
      for (const trial of group) trial.declared = trial.faulty;
      const run = await this.project.preview({
        flags: [...this.aimAt(group), `--refresh=${refresh}`],
        withIds: true,
        policyConfig: { all: "advisory", ...configFor(group, live) },
      });
      succeeded(run);
      for (const trial of group) {
        trial.findings = trial.own(run.findings);
        if (!trial.isRunning) trial.declared = undefined;
      }
    }
    for (const trial of trials.filter(({ source }) => source.stopsPreview)) {
      const { type, name, inputs, ignoreChanges } = trial.faulty;
      trial.findings = await checkResources([{ type, name, inputs, ignoreChanges }], { details: true });
    }
  }

  /** A failure keeps the stack policies from running, so the steps that should fail have a run of their own. */
  private async takeStep(index: number) {
    const trials = this.trials.filter(({ steps }) => index < steps.length);
    // Pulumi refuses to refresh a target that it has yet to create.
    const existing = trials.filter(({ isRunning }) => isRunning || index > 0);
    for (const { steps, name } of existing) steps[index].inCloud?.(this.cloud, name);
    await this.refresh(existing.filter(({ steps }) => steps[index].refreshFirst));

    const settings = (trial: Trial) => {
      const { source, steps, expected } = trial;
      const fails = expected.fails !== undefined && index === steps.length - 1;
      const refresh = !!steps[index].refresh && existing.includes(trial);
      return { fails, refresh, live: !!source.live, guarded: !!(source.fix ?? source.withPack) && !fails };
    };
    for (const [{ refresh, live, guarded }, group] of groupBy(trials, settings)) {
      for (const trial of group) trial.begin(trial.steps[index]);
      const run = await this.project.up({
        flags: [...this.aimAt(group), `--refresh=${refresh}`, "--continue-on-error"],
        ...(guarded
          ? { withIds: true, policyConfig: merged(configFor(group, live), exemptions(group, index)) }
          : { pack: null }),
      });
      for (const trial of group) trial.record(run, this.cloud);
    }
  }

  private async refresh(trials: Trial[]) {
    if (trials.length > 0)
      await this.project.must(["refresh", "--yes", "--skip-preview", ...this.aimAt(trials)]);
  }

  /** Writes the program as it stands, and gives the flags that keep a run to these resources. */
  private aimAt(trials: Trial[]) {
    const resources: Declaration[] = this.trials.flatMap(({ declared }) => declared ?? []);
    this.project.edit({ files: programOf(this.cloud, resources) });
    const packages = new Set(trials.map(({ faulty }) => packageOf(faulty.type)));
    const providers = [...packages].map((name) => ({ type: `pulumi:providers:${name}`, name }));
    const targets = [...providers.map(urnOf), ...trials.map(({ faulty }) => targetOf(faulty))];
    return ["--parallel=100", ...targets.map((target) => `--target=${target}`)];
  }
}

function configFor(trials: Trial[], live: boolean) {
  const limits = trials.flatMap(({ name, source }) =>
    source.limits ? { resource: name, ...source.limits } : [],
  );
  return { "node-pool-matches-cloud": { live }, "node-pool-within-limits": { limits } };
}

function exemptions(trials: Trial[], index: number) {
  const config = {};
  for (const { name, steps } of trials) {
    const { exempt } = steps[index];
    if (exempt !== undefined)
      (config[exempt] ??= { exemptions: [] }).exemptions.push({ resource: name, reason: "Meant." });
  }
  return config;
}

const succeeded = (run: Run) => assert.equal(run.exitCode, 0, run.output);

function groupBy<Settings>(trials: Trial[], settingsOf: (trial: Trial) => Settings): [Settings, Trial[]][] {
  const keyOf = (trial: Trial) => JSON.stringify(settingsOf(trial));
  return [...new Set(trials.map(keyOf))].map((key) => [
    JSON.parse(key),
    trials.filter((trial) => keyOf(trial) === key),
  ]);
}
