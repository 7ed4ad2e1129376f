import assert from "node:assert/strict";
import type { Finding } from "../../../testing";
import type { Run } from "../../../tools/engine/project";
import type { Cloud } from "../cloud";
import { type Case, type Edit, type Expectation, listed, merged, type Step } from "./case";
import type { Declaration } from "./stack";

/** One case, tried on one resource, and what came of it. */
export class Trial {
  readonly steps: Step[];
  readonly faulty: Declaration;
  /** What the program says now. Undefined while the resource is not in it. */
  declared?: Declaration;
  /** What the pack said about the faulty program. */
  findings: Finding[] = [];

  private readonly runs: Run[] = [];
  private readonly nodes: number[] = [];
  private earlierDeletes = 0;

  constructor(
    readonly name: string,
    readonly source: Case,
    readonly expected: Expectation,
    readonly isRunning: boolean,
  ) {
    const { type, inputs, make } = source.kind;
    this.faulty = edited({ type, name, inputs: inputs(name), make }, source);
    this.steps = listed(expected.after ?? source.after ?? {});
  }

  get deployed() {
    return edited(this.faulty, this.source.deployed ?? {});
  }

  /** Lets time pass for a resource that has been deployed. */
  age(cloud: Cloud) {
    const { kind, scaledTo, drift } = this.source;
    if (scaledTo !== undefined) kind.api(cloud).scale(this.name, scaledTo);
    drift?.(cloud, this.name);
    this.nodes.push(kind.api(cloud).nodes(this.name));
    this.earlierDeletes = this.deletes(cloud);
  }

  begin(step: Step) {
    this.declared = step.remove ? undefined : edited(this.declared ?? this.faulty, step);
  }

  record(run: Run, cloud: Cloud) {
    this.runs.push(run);
    this.nodes.push(this.source.kind.api(cloud).nodes(this.name));
  }

  /** What the pack said in the last step. One that is meant to fail runs without it, and clears nothing. */
  get remaining() {
    return this.expected.fails ? this.findings : this.own(this.runs.at(-1).findings);
  }

  own<T extends { resource: string }>(items: T[]) {
    return items.filter(({ resource }) => resource === this.name);
  }

  check(cloud: Cloud) {
    const { fails, holds = {}, remains = [] } = this.expected;
    const last = this.runs.at(-1);
    const errors = (run: Run) =>
      this.own(run.errors)
        .map(({ message }) => message)
        .join("\n");
    for (const run of fails ? this.runs.slice(0, -1) : this.runs)
      assert.equal(run.exitCode, 0, errors(run) || run.output);
    if (fails) assert.match(errors(last), fails);

    const does = listed(this.expected.does);
    const deletes =
      this.expected.deletes ?? does.filter((each) => each === "replace" || each === "delete").length;
    assert.deepEqual(
      {
        does: this.runs.map((run) => this.operationIn(run)),
        nodes: this.nodes,
        deletes: this.deletes(cloud) - this.earlierDeletes,
        holds: partLike(holds, this.source.kind.api(cloud).find(this.name)),
      },
      { does, nodes: listed(this.expected.nodes), deletes, holds },
    );
    const left = this.own(last.findings);
    assert.deepEqual(
      left.map(({ policy }) => policy).sort(),
      remains,
      left.map(({ message }) => message).join("\n") || undefined,
    );
  }

  private operationIn({ changes }: Run) {
    const operations = changes
      .map((change) => change.split(" "))
      .filter(([, name]) => name === this.name)
      .map(([operation]) => operation);
    return operations.some((each) => each.includes("replace")) ? "replace" : (operations[0] ?? "same");
  }

  private deletes(cloud: Cloud) {
    return this.source.kind.api(cloud).deleted.filter((path) => path.split("/").includes(this.name)).length;
  }
}

function edited(
  resource: Declaration,
  { inputs, ignoreChanges = resource.ignoreChanges }: Edit,
): Declaration {
  return { ...resource, inputs: merged(resource.inputs, inputs), ignoreChanges };
}

/** As much of `actual` as `shape` names. */
function partLike(shape, actual) {
  if (typeof shape !== "object" || Array.isArray(shape)) return actual;
  return Object.fromEntries(Object.keys(shape).map((key) => [key, partLike(shape[key], actual?.[key])]));
}
