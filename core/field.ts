import { IgnoreChanges } from "./ignore-changes";
import { ENCRYPTED, isAsset, isOnlyAHash, isSecret, UNKNOWN_VALUES, type Wire } from "./wire";

const UNREADABLE = Symbol("unreadable");
const NUMBER_AS_TEXT = /^-?\d+(\.\d+)?$/;
const PRINTABLE_KEY = /^[\p{L}_$][\p{L}\p{N}_$-]{0,63}$/u;

export interface FieldOptions {
  readonly ignoreChanges?: readonly string[];
  /** Takes a host's own wrapping off a value, so that a secret or an asset has its wire form. */
  readonly unwrap?: (value: object) => unknown;
}

/** What all the fields of one resource share. Every one has all three keys, since one shape is much faster. */
interface Source {
  readonly unwrap: FieldOptions["unwrap"];
  encryptedPaths: Set<string> | undefined;
  /** Hears of each secret value that is read, and gives what the reader gets. */
  onSecret: ((value: string | number) => string | number) | undefined;
}

/**
 * One property of a resource. Reading never throws: a field is absent, set, or unknown, and so is
 * everything below an unknown value or a value of the wrong type. Only absence may imply a default.
 */
export class Field {
  private constructor(
    private readonly value: unknown,
    /** As a message may show it, with `*` for a key that may be a secret. */
    readonly path: string,
    /** With every key. Never for a message. */
    readonly exactPath: string,
    private readonly ignored: IgnoreChanges,
    private readonly source: Source,
    /** Set when state holds it encrypted: it arrived as a secret, or inside one. */
    readonly isSecret = false,
    private readonly hidesInternal = false,
  ) {}

  static root(value: unknown, { ignoreChanges = [], unwrap }: FieldOptions = {}): Field {
    return new Field(value, "", "", IgnoreChanges.of(ignoreChanges), {
      unwrap,
      encryptedPaths: undefined,
      onSecret: undefined,
    });
  }

  static unknown(): Field {
    return Field.root(UNREADABLE);
  }

  at(...keys: string[]): Field {
    return keys.reduce<Field>((field, key) => field.property(key), this);
  }

  /** The same property, holding what was worked out from it, or from `parts`. `ignoreChanges` cannot reach into that. */
  holding(value: unknown, parts: readonly Field[] = []): Field {
    const isSecret = [this, ...parts].some((field) => field.isSecret);
    const readable = UNKNOWN_VALUES.has(value) ? UNREADABLE : value;
    const ignored = this.isIgnored ? IgnoreChanges.EVERYTHING : IgnoreChanges.NOTHING;
    return new Field(readable, this.path, this.exactPath, ignored, this.source, isSecret);
  }

  /** This object on its own, so that paths start at it, with `defaults` for what it lacks. */
  asRoot(defaults: object): Field {
    return Field.root({ ...defaults, ...(this.value as object) }, { unwrap: this.source.unwrap });
  }

  /** As the engine shows it to a check: without the keys that start with `__`, other than an archive's files. */
  withoutInternal(): Field {
    return this.with(undefined, this.source.onSecret, true);
  }

  /** The same, of which no encrypted value has been asked for yet. */
  fresh(): Field {
    return this.with(undefined, this.source.onSecret);
  }

  /** Tells `listener` of each secret value that is read of this resource from now on. */
  watch(listener: (value: string | number) => void): void {
    this.source.onSecret = (value) => (listener(value), value);
  }

  /** For a reader which itself sees to it that no value is shown. */
  unwatched(): Field {
    return this.with(this.source.encryptedPaths, undefined);
  }

  /** The same with NaN for each secret number, and a mask for each secret text. */
  masked(): Field {
    return this.with(this.source.encryptedPaths, (value) => (typeof value === "number" ? NaN : ENCRYPTED));
  }

  toString(): string {
    return this.isSecret
      ? ENCRYPTED
      : String(this.string ?? this.number ?? (this.isAbsent ? undefined : this.flag));
  }

  get isAbsent(): boolean {
    return this.value === undefined || this.value === null;
  }

  get isEncrypted(): boolean {
    return this.value === ENCRYPTED;
  }

  get isUnknown(): boolean {
    return this.value === UNREADABLE || this.isEncrypted;
  }

  get isObject(): boolean {
    return typeof this.value === "object" && this.value !== null && !Array.isArray(this.value);
  }

  /** An asset or an archive. */
  get isAsset(): boolean {
    return this.isObject && isAsset(this.value as Wire);
  }

  get isOnlyAHash(): boolean {
    return this.isAsset && isOnlyAHash(this.value as Wire);
  }

  get isIgnored(): boolean {
    return this.ignored.isWhole;
  }

  /** The encrypted properties of this resource that have been asked for so far. */
  get encryptedPaths(): string[] {
    return [...(this.source.encryptedPaths ?? [])];
  }

  get string(): string | undefined {
    return typeof this.value === "string" && !this.isEncrypted ? this.handOut(this.value) : undefined;
  }

  /** Config and templates give numbers as text. */
  get number(): number | undefined {
    if (typeof this.value === "number") return this.handOut(this.value);
    const text = this.string?.trim();
    return text !== undefined && NUMBER_AS_TEXT.test(text) ? Number(text) : undefined;
  }

  /** A switch that is off when absent, and undefined when it cannot be read. */
  get flag(): boolean | undefined {
    if (this.value === true || this.value === "true") return true;
    if (this.isAbsent || this.value === false || this.value === "false") return false;
    return undefined;
  }

  get items(): Field[] {
    if (!Array.isArray(this.value)) return [];
    return this.value.map((item: unknown, index) =>
      this.child(item, String(index), `${this.path}[${index}]`, `${this.exactPath}[${index}]`),
    );
  }

  get keys(): string[] {
    const keys = this.isObject ? Object.keys(this.value as object).filter((key) => !this.hides(key)) : [];
    // A key that is no property's name is the user's data.
    return this.isSecret ? keys.map((key) => (PRINTABLE_KEY.test(key) ? key : this.handOut(key))) : keys;
  }

  /**
   * The values of a map. A secret may have lost its mark on the way, so any key of the user's may be part of one,
   * and paths show only those that `isPublic` vouches for.
   */
  values(isPublic: (key: string) => boolean): Field[] {
    return this.keys.map((key) => this.property(key, isPublic(key)));
  }

  private with(
    encryptedPaths: Source["encryptedPaths"],
    onSecret: Source["onSecret"],
    hidesInternal = this.hidesInternal,
  ): Field {
    const { value, path, exactPath, ignored, source, isSecret } = this;
    return new Field(
      value,
      path,
      exactPath,
      ignored,
      { unwrap: source.unwrap, encryptedPaths, onSecret },
      isSecret,
      hidesInternal,
    );
  }

  private handOut<Value extends string | number>(value: Value): Value {
    return this.isSecret ? ((this.source.onSecret?.(value) ?? value) as Value) : value;
  }

  private hides(key: string): boolean {
    return this.hidesInternal && key.startsWith("__");
  }

  private property(key: string, isPublic = true): Field {
    const isName = PRINTABLE_KEY.test(key);
    const shown = isName && isPublic ? key : "*";
    const path = this.path === "" ? shown : `${this.path}.${shown}`;
    const exactPath = this.exactPath + (isName ? `${this.exactPath === "" ? "" : "."}${key}` : `["${key}"]`);
    if (!this.isObject) return this.child(this.isAbsent ? undefined : UNREADABLE, key, path, exactPath);
    if (this.hides(key)) return this.child(undefined, key, path, exactPath);
    // Unlike a plain read, this finds nothing inherited, and passes under a proxy that throws on unknowns.
    return this.child(Object.getOwnPropertyDescriptor(this.value, key)?.value, key, path, exactPath);
  }

  private child(given: unknown, key: string, path: string, exactPath: string): Field {
    const { source } = this;
    let value = unwrapped(given, source);
    const wasSecret = this.isSecret || isSecret(value) || value === ENCRYPTED;
    while (isSecret(value)) value = unwrapped(value.value, source);
    if (value === ENCRYPTED) (source.encryptedPaths ??= new Set()).add(path);
    const readable = UNKNOWN_VALUES.has(value) ? UNREADABLE : value;
    return new Field(
      readable,
      path,
      exactPath,
      this.ignored.below(key),
      source,
      wasSecret,
      this.hidesInternal && !this.isAsset,
    );
  }
}

function unwrapped(value: unknown, { unwrap }: Source): unknown {
  return typeof value === "object" && value !== null && unwrap ? unwrap(value) : value;
}
