import assert from "node:assert/strict";
import type { Project } from "../../../tools/engine/project";
import { type CommandRun, runCommand } from "../../support/command";
import { follows } from "../../support/follows";
import { Cloud } from "../cloud";
import { listed, merged } from "./case";
import type { EditCase, Remedy, Update } from "./edit-case";
import { assertOnLoopback, type Declaration, packageOf, programOf, projectOn, urnOf } from "./stack";

type Findings = CommandRun["findings"];

/** The pack's own policies judge the inputs, and have their own tests. */
const ON_STEPS = /^(node-pool-(edit-safe|kept|matches-cloud|reaches-minimum)|unchecked)$/;

/**
 * Makes tests of each case: what the command says, what the edit really does, and what each fix does. Every one
 * of those that needs an update has a resource of its own, and all share one stack and each run of Pulumi.
 */
export function tryEdits(title: string, cases: EditCase[]) {
  const edits = cases.map((each, index) => {
    const { edit, leaves, remedies = [] } = each;
    return {
      asItIs: new Subject(`pool${index}`, each, leaves === undefined ? [] : [{ refresh: edit?.refresh }]),
      mended: remedies.map(
        ({ updates }, nth) => new Subject(`pool${index}fix${nth}`, each, listed(updates), true),
      ),
    };
  });

  describe(title, () => {
    let cloud: Cloud, stack: EditedStack;
    before(async () => {
      cloud = await Cloud.start();
      const subjects = edits.flatMap(({ asItIs, mended }) => [asItIs, ...mended]);
      stack = new EditedStack(
        cloud,
        await projectOn(
          cloud,
          cases.map(({ kind }) => kind),
        ),
        subjects,
      );
      await stack.deploy();
      await stack.judge(edits.map(({ asItIs }) => asItIs));
    });
    after(() => cloud?.close());

    for (const { asItIs } of edits) {
      const { title, plain, refreshed = plain } = asItIs.source;
      it(`judges ${title}`, () => {
        assertSays(asItIs.found.plain, plain);
        assertSays(asItIs.found.refreshed, refreshed);
      });
    }

    describe("once they are applied", () => {
      before(() => stack.apply());
      for (const { asItIs, mended } of edits) {
        const { title, leaves, deletes = 0, remedies } = asItIs.source;
        if (leaves !== undefined) it(`was right about ${title}`, () => asItIs.check(cloud, leaves, deletes));
        for (const [nth, subject] of mended.entries())
          followRemedy(remedies[nth], asItIs, subject, () => cloud);
      }
      it("kept the provider on loopback", () => assertOnLoopback(cloud, cases));
    });
  });
}

function followRemedy(remedy: Remedy, asItIs: Subject, subject: Subject, cloud: () => Cloud) {
  const { fix, leaves, deletes = 0, remains = [] } = remedy;
  for (const each of listed(fix))
    follows(each, "a running resource", subject.source.title, (compare) => {
      compare([...asItIs.found.plain, ...asItIs.found.refreshed], subject.ahead.at(-1));
      const blocks = subject.ahead
        .flat()
        .filter(({ level, exemption }) => level === "mandatory" && !exemption);
      assertSays(blocks, []);
      assertSays(subject.ahead.at(-1), remains);
      subject.check(cloud(), leaves, deletes);
    });
}

function assertSays(findings: Findings, expected: string[]) {
  const actual = findings.map(({ messageId, message }) => {
    const wanted = expected.find((each) => each.split(": ")[0] === messageId);
    const part = wanted?.slice(`${messageId}: `.length);
    return wanted !== undefined && message.includes(part) ? wanted : `${messageId}: ${message}`;
  });
  assert.deepEqual(actual.sort(), [...expected].sort());
}

/** One resource, and what became of it. */
class Subject {
  declared?: Declaration;
  second?: Declaration;
  /** What the command said of the edit. */
  readonly found: Record<"plain" | "refreshed", Findings> = { plain: [], refreshed: [] };
  /** What it said ahead of each update. */
  readonly ahead: Findings[] = [];
  readonly errors: string[] = [];
  readonly deployed: Declaration;

  constructor(
    readonly name: string,
    readonly source: EditCase,
    readonly updates: Update[],
    /** Whether the updates follow a fix. */
    readonly isMended = false,
  ) {
    const { kind, inputs, ignoreChanges } = source;
    this.deployed = { type: kind.type, name, inputs: merged(kind.inputs(name), inputs), ignoreChanges };
    this.declared = this.deployed;
  }

  reset() {
    [this.declared, this.second] = [this.deployed, undefined];
  }

  edit({ undo, inputs, ignoreChanges, rename, remove, add }: Update) {
    const old = undo ? this.deployed : this.declared;
    this.declared =
      remove || old === undefined
        ? undefined
        : {
            ...old,
            inputs: merged(old.inputs, inputs),
            ignoreChanges: ignoreChanges ?? old.ignoreChanges,
            ...(rename && { name: `${this.name}x` }),
            ...(rename === "with an alias" && { aliases: [urnOf(this.deployed)] }),
          };
    if (add === undefined) return;
    const name = `${this.name}y`;
    this.second = { type: add.kind.type, name, inputs: merged(add.kind.inputs(name), add.inputs(this.name)) };
  }

  /** Pulumi refuses to refresh a URN that it has yet to create, but takes a pattern. */
  get targets() {
    return ["", "x", "y"].map((suffix) => `**::${this.name}${suffix}`);
  }

  own<Item extends { resource: string }>(items: Item[]) {
    return items.filter(({ resource }) => resource.replace(/[xy]$/, "") === this.name);
  }

  check(cloud: Cloud, leaves: number | RegExp, deletes: number) {
    if (leaves instanceof RegExp) return assert.match(this.errors.join(), leaves);
    const api = this.source.kind.api(cloud);
    // A pool that was added to a cluster is among the cluster's nodes.
    const added = this.second?.type === this.deployed.type ? api.nodes(this.second.name) : 0;
    assert.deepEqual(
      {
        errors: this.errors,
        leaves: api.nodes(this.name) + added,
        deletes: api.deleted.filter((path) => path.split("/").includes(this.name)).length,
      },
      { errors: [], leaves, deletes },
    );
  }
}

const flagsFor = (refreshes: boolean) => (refreshes ? ["--refresh"] : []);

class EditedStack {
  constructor(
    private readonly cloud: Cloud,
    private readonly project: Project,
    private readonly subjects: Subject[],
  ) {}

  async deploy() {
    this.write();
    const { exitCode, output } = await this.project.up({ pack: null, flags: ["--parallel=100"] });
    assert.equal(exitCode, 0, output);
    for (const { name, source } of this.subjects) {
      if (source.scaledTo !== undefined) source.kind.api(this.cloud).scale(name, source.scaledTo);
      source.drift?.(this.cloud, name);
    }
  }

  /** Pulumi refuses to leave a delete out of a run, so the program has only the edits that the run is for. */
  async judge(subjects: Subject[]) {
    for (const subject of subjects) subject.edit(subject.source.edit ?? {});
    this.write();
    for (const way of ["plain", "refreshed"] as const) {
      const findings = await this.preview([], [...this.aimAt(subjects), ...flagsFor(way === "refreshed")]);
      for (const subject of subjects) subject.found[way] = subject.own(findings);
    }
    for (const subject of subjects) subject.reset();
  }

  async apply() {
    for (let index = 0; this.subjects.some(({ updates }) => index < updates.length); index++) {
      for (const refreshes of [false, true]) {
        const group = this.subjects.filter(
          ({ updates }) => index < updates.length && !!updates[index].refresh === refreshes,
        );
        if (group.length > 0) await this.update(group, index, flagsFor(refreshes));
      }
    }
  }

  private async update(group: Subject[], index: number, way: string[]) {
    const those = (key: keyof Update) => group.filter(({ updates }) => updates[index][key]);
    for (const { updates, name } of those("inCloud")) updates[index].inCloud(this.cloud, name);
    if (those("refreshFirst").length > 0)
      await this.project.must(["refresh", "--yes", "--skip-preview", ...this.aimAt(those("refreshFirst"))]);

    const mended = group.filter(({ isMended }) => isMended);
    if (mended.length > 0) {
      this.begin(mended, index);
      const accepted = those("accept").flatMap(({ name }) => ["--accept", name]);
      const findings = await this.preview(accepted, [...this.aimAt(mended), ...way]);
      for (const subject of mended) subject.ahead.push(subject.own(findings));
    }
    this.begin(
      group.filter(({ isMended }) => !isMended),
      index,
    );
    const flags = [...this.aimAt(group), ...way, "--continue-on-error"];
    const { errors } = await this.project.up({ pack: null, flags });
    for (const subject of group) subject.errors.push(...subject.own(errors).map(({ message }) => message));
  }

  private begin(subjects: Subject[], index: number) {
    for (const subject of subjects) {
      if (index === 0) subject.edit(subject.source.edit ?? {});
      subject.edit(subject.updates[index]);
    }
    this.write();
  }

  private async preview(options: string[], flags: string[]) {
    const run = await runCommand(this.project, ["preview", ...options, "--", ...flags]);
    assert.notEqual(run.exitCode, 2, run.output);
    return run.findings.filter(({ policy }) => ON_STEPS.test(policy));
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
