import assert from "node:assert/strict";
import { nodesEnded } from "../../../core/loss";
import type { PoolLoss } from "../../../hosts/preview/outlook";
import type { CommandRun } from "../../support/command";
import type { Cloud } from "../cloud";
import { merged } from "./case";
import type { RandomCase, Second, Update } from "./edit-case";
import { type Declaration, urnOf } from "./stack";

export type Findings = CommandRun["findings"];

/** One resource, and what became of it. */
export class Subject {
  declared?: Declaration;
  second?: Declaration;
  /** What the command said of the edit. */
  readonly found: Record<"plain" | "refreshed", Findings> = { plain: [], refreshed: [] };
  /** All that it said and counted for the way in which the edit is applied. */
  verdict: { all: Findings; losses: PoolLoss[] };
  /** The nodes before the edit. */
  ranBefore = 0;
  private earlierDeletes = 0;
  /** What it said ahead of each update. */
  readonly ahead: Findings[] = [];
  readonly errors: string[] = [];
  readonly deployed: Declaration;

  constructor(
    readonly name: string,
    readonly source: RandomCase,
    readonly updates: Update[],
    /** Whether the updates follow a fix. */
    readonly isMended = false,
  ) {
    const { kind, inputs, ignoreChanges, options } = source;
    this.deployed = {
      type: kind.type,
      name,
      inputs: merged(kind.inputs(name), inputs),
      ignoreChanges,
      options,
    };
    this.reset();
  }

  reset() {
    [this.declared, this.second] = [
      this.deployed,
      this.source.beside && this.secondOf(this.source.beside, this.name),
    ];
  }

  edit({ undo, inputs, ignoreChanges, options, rename, cloudName, remove, add }: Update) {
    const old = undo ? this.deployed : this.declared;
    const named = cloudName && { [cloudName[0]]: cloudName[1] === "new" ? `${this.name}y` : this.name };
    this.declared =
      remove || old === undefined
        ? undefined
        : {
            ...old,
            inputs: merged(old.inputs, { ...inputs, ...named }),
            options: options ?? old.options,
            ignoreChanges: ignoreChanges ?? old.ignoreChanges,
            ...(rename && { name: `${this.name}x` }),
            ...(rename === "with an alias" && { aliases: [urnOf(this.deployed)] }),
          };
    if (remove && this.source.beside) this.second = undefined;
    if (undo && this.source.beside) this.second = this.secondOf(this.source.beside, this.name);
    if (add !== undefined) this.second = this.secondOf(add);
  }

  private secondOf({ kind, inputs }: Second, dependsOn?: string): Declaration {
    const name = `${this.name}y`;
    return { type: kind.type, name, inputs: merged(kind.inputs(name), inputs(this.name)), dependsOn };
  }

  /** The nodes that the report counted as lost. */
  get counted() {
    return this.verdict.losses.reduce((sum, loss) => sum + nodesEnded(loss), 0);
  }

  /** With those of a second resource. A pool that is in the first, a cluster, is among its nodes already. */
  nodesIn(cloud: Cloud) {
    const api = this.source.kind.api(cloud);
    const isInFirst = this.deployed.type.endsWith("Cluster") && this.second?.type !== this.deployed.type;
    return api.nodes(this.name) + (isInFirst ? 0 : api.nodes(`${this.name}y`));
  }

  /** Pulumi refuses to refresh a URN that it has yet to create, but takes a pattern. */
  get targets() {
    return ["", "x", "y"].map((suffix) => `**::${this.name}${suffix}`);
  }

  own<Item extends { resource: string }>(items: Item[]) {
    return items.filter(({ resource }) => resource.replace(/[xy]$/, "") === this.name);
  }

  /** Notes what the cloud has before the edit. */
  age(cloud: Cloud) {
    const { kind, scaledTo, drift } = this.source;
    if (scaledTo !== undefined) kind.api(cloud).scale(this.name, scaledTo);
    drift?.(cloud, this.name);
    [this.ranBefore, this.earlierDeletes] = [this.nodesIn(cloud), this.deletesIn(cloud)];
  }

  private deletesIn(cloud: Cloud) {
    return this.source.kind.api(cloud).deleted.filter((path) => path.split("/").includes(this.name)).length;
  }

  check(cloud: Cloud, leaves: number | RegExp, deletes: number) {
    if (leaves instanceof RegExp) return assert.match(this.errors.join(), leaves);
    assert.deepEqual(
      {
        errors: this.errors,
        leaves: this.nodesIn(cloud),
        deletes: this.deletesIn(cloud) - this.earlierDeletes,
      },
      { errors: [], leaves, deletes },
    );
  }
}
