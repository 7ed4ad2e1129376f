import { inspect } from "node:util";

type Plain = Record<PropertyKey, unknown>;

/** The same in every copy of clusterguard, since one may be handed an object that another has made. */
const SOURCE = Symbol.for("clusterguard.source");

export interface Deferral<Source> {
  readonly source: Source;
  /** Once it is, whoever holds the object may have changed it. */
  readonly isMade: boolean;
}

/**
 * A plain object whose properties are made from `source` when someone first touches it.
 *
 * @param outerKey A key that a proxy around this object answers itself. JavaScript then checks that answer
 * against this object, which must not count as a touch.
 */
export function deferred<Source>(source: Source, make: (source: Source) => object, outerKey?: string): Plain {
  return new Proxy<Plain>({ [inspect.custom]: copy }, new Traps(source, make, outerKey));
}

/** `console.log` looks straight at a proxy's target, but calls this on the proxy. */
function copy(this: Plain): Plain {
  return { ...this };
}

/** Undefined for any other object. Asking makes no properties. */
export function deferralOf<Source>(object: unknown): Deferral<Source> | undefined {
  return (object as Plain | undefined)?.[SOURCE] as Deferral<Source> | undefined;
}

class Traps<Source> implements ProxyHandler<Plain>, Deferral<Source> {
  isMade = false;

  constructor(
    readonly source: Source,
    private readonly make: (source: Source) => object,
    private readonly outerKey?: string,
  ) {}

  private filled(target: Plain): Plain {
    if (this.isMade) return target;
    Object.assign(target, this.make(this.source));
    Reflect.deleteProperty(target, inspect.custom);
    this.isMade = true;
    return target;
  }

  get(target: Plain, key: PropertyKey): unknown {
    return key === SOURCE ? this : this.filled(target)[key];
  }

  set(target: Plain, key: PropertyKey, value: unknown): boolean {
    return Reflect.set(this.filled(target), key, value);
  }

  has(target: Plain, key: PropertyKey): boolean {
    return key in this.filled(target);
  }

  ownKeys(target: Plain): (string | symbol)[] {
    return Reflect.ownKeys(this.filled(target));
  }

  getOwnPropertyDescriptor(target: Plain, key: PropertyKey): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(key === this.outerKey ? target : this.filled(target), key);
  }

  defineProperty(target: Plain, key: PropertyKey, descriptor: PropertyDescriptor): boolean {
    return Reflect.defineProperty(this.filled(target), key, descriptor);
  }

  deleteProperty(target: Plain, key: PropertyKey): boolean {
    return Reflect.deleteProperty(this.filled(target), key);
  }

  preventExtensions(target: Plain): boolean {
    return Reflect.preventExtensions(this.filled(target));
  }
}
