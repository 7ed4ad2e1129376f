import assert from "node:assert/strict";
import { nameOf } from "../../../core/urn";
import type { Project } from "../../../tools/engine/project";
import { runCommand } from "../../support/command";
import type { Cloud } from "../cloud";
import type { Update } from "./edit-case";
import { packageOf, programOf, urnOf } from "./stack";
import type { Findings, Subject } from "./subject";

/** The pack's own policies judge the inputs, and have their own tests. */
const onSteps = (findings: Findings) =>
  findings.filter(({ policy }) =>
    /^(node-pool-(edit-safe|kept|matches-cloud|reaches-minimum)|unchecked)$/.test(policy),
  );

const flagsFor = (refreshes: boolean) => (refreshes ? ["--refresh"] : []);

/** One stack of many subjects, which take each step together. */
export class EditedStack {
  constructor(
    private readonly cloud: Cloud,
    private readonly project: Project,
    private readonly subjects: Subject[],
  ) {}

  async deploy() {
    this.write();
    const { exitCode, output } = await this.project.up({ pack: null, flags: ["--parallel=100"] });
    assert.equal(exitCode, 0, output);
    for (const subject of this.subjects) subject.age(this.cloud);
    await this.refresh(this.subjects.filter(({ source }) => source.wasRefreshed));
    for (const subject of this.subjects.filter(({ source }) => source.importedAs)) {
      await this.project.must(["state", "delete", "--yes", urnOf(subject.deployed)]);
      Object.assign(subject.deployed, { options: { import: subject.source.importedAs(subject.name) } });
    }
  }

  /** Pulumi refuses to leave a delete out of a run, so the program has only the edits that the run is for. */
  async judge(subjects: Subject[]) {
    for (const subject of subjects) subject.edit(subject.source.edit ?? {});
    this.write();
    for (const way of ["plain", "refreshed"] as const) {
      const { findings, result } = await this.run(
        ["preview"],
        [...this.aimAt(subjects), ...flagsFor(way === "refreshed")],
      );
      const losses = result.stacks[0].losses.map((loss) => ({ ...loss, resource: nameOf(loss.urn) }));
      for (const subject of subjects) {
        subject.found[way] = onSteps(subject.own(findings));
        if ((way === "refreshed") === !!subject.source.edit?.refresh)
          subject.verdict = { all: subject.own(findings), losses: subject.own(losses) };
      }
    }
    const stopped = subjects.filter(({ source }) => source.isStopped);
    for (const subject of subjects.filter((each) => !stopped.includes(each))) subject.reset();
    if (stopped.length > 0) await this.stop(stopped);
    for (const subject of stopped) subject.reset();
  }

  private async stop(subjects: Subject[]) {
    this.write();
    const everything = async () => [
      await this.project.resources(),
      subjects.map((each) => each.nodesIn(this.cloud)),
    ];
    const before = await everything();
    const { exitCode } = await runCommand(this.project, ["up", "--yes", "--", ...this.aimAt(subjects)]);
    assert.deepEqual([exitCode, await everything()], [1, before]);
  }

  async apply() {
    for (let index = 0; this.subjects.some(({ updates }) => index < updates.length); index++) {
      for (const way of ["plain", "refreshed", "command"]) {
        const wayOf = ({ throughCommand, refresh }: Update) =>
          throughCommand ? "command" : refresh ? "refreshed" : "plain";
        const group = this.subjects.filter(
          ({ updates }) => index < updates.length && wayOf(updates[index]) === way,
        );
        if (group.length > 0)
          await this.update(group, index, flagsFor(way === "refreshed"), way === "command");
      }
    }
  }

  private async update(group: Subject[], index: number, way: string[], isCommand: boolean) {
    const those = (key: keyof Update) => group.filter(({ updates }) => updates[index][key]);
    for (const { updates, name } of those("inCloud")) updates[index].inCloud(this.cloud, name);
    await this.refresh(those("refreshFirst"));

    const mended = group.filter(({ isMended }) => isMended);
    if (mended.length > 0) {
      this.begin(mended, index);
      const accepted = those("accept").flatMap(({ name }) => ["--accept", name, "--accept", `${name}y`]);
      const { findings } = await this.run(
        isCommand ? ["up", "--yes", ...accepted] : ["preview", ...accepted],
        [...this.aimAt(mended), ...way],
      );
      for (const subject of mended) subject.ahead.push(onSteps(subject.own(findings)));
      if (isCommand) return;
    }
    this.begin(
      group.filter(({ isMended }) => !isMended),
      index,
    );
    const flags = [...this.aimAt(group), ...way, "--continue-on-error"];
    const { errors } = await this.project.up({ pack: null, flags });
    for (const subject of group) subject.errors.push(...subject.own(errors).map(({ message }) => message));
  }

  private async refresh(subjects: Subject[]) {
    if (subjects.length > 0)
      await this.project.must(["refresh", "--yes", "--skip-preview", ...this.aimAt(subjects)]);
  }

  private begin(subjects: Subject[], index: number) {
    for (const subject of subjects) {
      if (index === 0) subject.edit(subject.source.edit ?? {});
      subject.edit(subject.updates[index]);
    }
    this.write();
  }

  private async run(command: string[], flags: string[]) {
    const run = await runCommand(this.project, [...command, "--", ...flags]);
    assert.notEqual(run.exitCode, 2, run.output);
    return run;
  }

  private write() {
    const resources = this.subjects.flatMap(({ declared, second }) => [declared, second].filter(Boolean));
    this.project.edit({ files: programOf(this.cloud, resources) });
  }

  private aimAt(subjects: Subject[]) {
    const packages = new Set(subjects.map(({ deployed }) => packageOf(deployed.type)));
    const providers = [...packages].map((name) => urnOf({ type: `pulumi:providers:${name}`, name }));
    const targets = [...providers, ...subjects.flatMap(({ targets }) => targets)];
    return ["--parallel=100", ...targets.map((target) => `--target=${target}`)];
  }
}
