import { Ancestry } from "./ancestry";
import { Field } from "./field";
import { Links } from "./links";
import type { Environment, Gap, Reader, ReaderContext } from "./reader";
import { type Outcome, type Resource, uniform } from "./resource";
import { Secrets } from "./secrets";

/** Takes a gap, with the URN of the resource whose reading has it. */
type GapSink = (gap: Gap | string, urn?: string) => void;

/** What a reader gave, or threw, and the gaps that it met on the way. */
interface Remembered {
  readonly reading?: unknown;
  readonly failure?: { readonly error: unknown };
  readonly gaps: readonly Parameters<GapSink>[];
}

interface Entry {
  /** Undefined until the remediations are over. */
  resource?: Resource;
  readings?: Map<Reader<unknown>, Remembered>;
  /** The hook that met it first. */
  readonly hook: unknown;
}

/** The resources of one run, and what has been read of them. */
export class Stack {
  readonly ancestry = new Ancestry();
  readonly secrets = new Secrets();
  private readonly entries = new Map<string, Entry>();
  /** A host makes a new object for each hook, and all of them share the readings. */
  private readonly entryOf = new WeakMap<Resource, Entry>();
  /** Made again once the resources have their outputs. */
  private links? = new Links();
  private readonly singles = new Map<unknown, unknown>();

  /** `keepsInputs` spares the memory of inputs that no later rule can ask for. */
  constructor(
    private readonly environment: Environment,
    private readonly keepsInputs: (type: string) => boolean,
  ) {}

  /** For a resource that a remediation may yet change, so that no reading of it is kept unasked. */
  announce({ urn, parent }: Resource, hook: unknown): Entry {
    let entry = this.entries.get(urn);
    // A hook that meets a URN again is being shown another resource.
    if (entry === undefined || hook === entry.hook) {
      this.ancestry.add(urn, parent);
      this.entries.set(urn, (entry = { hook }));
    }
    return entry;
  }

  add(resource: Resource, hook: unknown): void {
    const entry = this.announce(resource, hook);
    this.entryOf.set(resource, entry);
    this.secrets.watch(resource);
    if (entry.resource !== undefined) return;
    // The host of a change holds all the inputs anyway.
    entry.resource =
      resource.change !== undefined || this.keepsInputs(resource.type) ? resource : withoutInputs(resource);
    this.links?.add(entry.resource);
  }

  /** Whether `add` would learn nothing from this hook. */
  isKnown(urn: string, hook: unknown): boolean {
    const entry = this.entries.get(urn);
    return entry?.resource !== undefined && entry.hook !== hook;
  }

  complete(urn: string, outcome: Outcome): void {
    const entry = this.entries.get(urn);
    if (entry?.resource === undefined || !this.keepsInputs(entry.resource.type)) return;
    entry.resource = uniform({ ...entry.resource, ...outcome });
    this.entryOf.set(entry.resource, entry);
    this.secrets.watch(entry.resource);
    this.links = undefined;
  }

  get(urn: string | undefined): Resource | undefined {
    return this.entries.get(urn ?? "")?.resource;
  }

  get resources(): Resource[] {
    return [...this.entries.values()].map(({ resource }) => resource).filter((each) => each !== undefined);
  }

  remember(reader: Reader<unknown>, resource: Resource): void {
    const entry = this.entries.get(resource.urn);
    if (entry !== undefined) (entry.readings ??= new Map()).set(reader, this.run(reader, resource));
  }

  /** Every gap goes to `sink`, also that of a reading which was made for someone else. */
  contextFor(sink: GapSink): ReaderContext {
    return {
      environment: this.environment,
      gap: (gap) => sink(gap),
      read: (reader, resource) => this.read(reader, resource, sink),
      peek: (reader, resource) => this.read(reader, resource, () => undefined),
      parentOf: ({ urn }) => this.get(this.ancestry.parentOf(urn)),
      lineageOf: ({ urn }) => this.ancestry.lineageOf(urn),
      links: (this.links ??= new Links(this.resources)),
      once: <Value>(make: (context: ReaderContext) => Value): Value => {
        if (!this.singles.has(make)) this.singles.set(make, make(this.contextFor(sink)));
        return this.singles.get(make) as Value;
      },
    };
  }

  private read<Reading>(reader: Reader<Reading>, resource: Resource, sink: GapSink): Reading {
    const entry = this.entryOf.get(resource);
    const remembered = entry?.readings?.get(reader) ?? this.run(reader, resource);
    if (entry !== undefined) (entry.readings ??= new Map()).set(reader, remembered);
    for (const [gap, urn = resource.urn] of remembered.gaps) sink(gap, urn);
    if (remembered.failure !== undefined) throw remembered.failure.error;
    return remembered.reading as Reading;
  }

  private run(reader: Reader<unknown>, resource: Resource): Remembered {
    const gaps: Parameters<GapSink>[] = [];
    const context = this.contextFor((...gap) => gaps.push(gap));
    try {
      return { gaps, reading: reader(resource, context) };
    } catch (error) {
      return { gaps, failure: { error } };
    }
  }
}

function withoutInputs({ urn, type, name, parent, ignoreChanges, protect }: Resource): Resource {
  return uniform({ urn, type, name, parent, ignoreChanges, protect, inputs: Field.unknown() });
}
