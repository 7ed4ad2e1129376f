import { createRequire } from "node:module";
import type { asset, runtime } from "@pulumi/pulumi";
import type { RegisterResourceRequest, RegisterResourceResponse } from "@pulumi/pulumi/proto/resource_pb";
import {
  ARCHIVE,
  ASSET,
  isAsset,
  isOnlyAHash,
  isSecret,
  SECRET,
  SIGNATURE,
  type Wire,
} from "../../core/wire";
import { deferralOf, deferred } from "./deferred";

// Every use of the SDKs' internals is here, and a test pins each fact that they rest on.
//
// The policy SDK throws on an asset with empty text or only a hash, where that hangs or ends the run, and
// garbles an AssetArchive that a remediation returns. It also takes the mark off a secret, except for a
// remediation, and deserializes a resource anew for each policy, read or not. So its deserializer is mended.

/** A WeakMap in its place would keep every request alive until a full collection. */
const RECEIVED = Symbol("received");

/** Properties as the engine sent them. */
interface Struct {
  toJavaScript(): Wire;
  [RECEIVED]?: Received;
}

/** `@pulumi/policy/deserialize`, which has no published types. The SDK's server calls it through its exports. */
interface Codec {
  deserializeProperties(properties: Struct, keepSecrets: boolean): Wire;
  serializeProperties(properties: Wire): Promise<Wire>;
}

/** Under this key, each of the SDK's proxies gives the object that it wraps. */
const PROXY_TARGET = "__getSpecialProxyTarget";
const CODEC_FILE = /[\\/]@pulumi[\\/]policy[\\/]deserialize\.js$/;

/** One resource's properties, which all the policies of a pack get from the same struct. */
interface Received {
  readonly struct: Struct;
  wire?: Wire;
}

const mended = new WeakSet<Codec>();

/** Mends each loaded copy of the version that we pin, since a composed pack may be served by its own. */
export function mendLoadedSdks(): void {
  for (const [file, module] of Object.entries(require.cache)) {
    const load = CODEC_FILE.test(file) ? createRequire(file) : undefined;
    if (load && module && versionIn(load) === versionIn(ownLoader())) mend(module.exports as Codec, load);
  }
}

function ownLoader(): NodeJS.Require {
  return createRequire(require.resolve("@pulumi/policy"));
}

function versionIn(load: NodeJS.Require): string {
  return (load("./package.json") as { version: string }).version;
}

/** The mended codec of this package's own copy of the SDK. */
export function ownCodec(): Codec {
  const load = ownLoader();
  return mend(load("./deserialize.js") as Codec, load);
}

/** The properties that a policy was handed, in a form that still shows which values are secrets. */
export function withSecretsMarked(props: Wire): Wire {
  const deferral = deferralOf<Received>(props[PROXY_TARGET]);
  if (deferral === undefined) return props;
  const wire = wireOf(deferral.source);
  return deferral.isMade && !holds(wire, isSecret) ? props : wire;
}

/** What lies under the SDK's classes. They are told by shape, as a composed pack may have its own SDK. */
export function unwrap(value: object): unknown {
  if (Object.hasOwn(value, SIGNATURE)) return value;
  if (Object.hasOwn(value, "__pulumiAsset") || Object.hasOwn(value, "__pulumiArchive")) {
    // The contents of an asset from an SDK that could not be mended are in promises, out of reach.
    return (value as Wire)[PROXY_TARGET] ?? { [SIGNATURE]: ASSET, hash: "unknown" };
  }
  if ((Object.getPrototypeOf(value) as object | null)?.constructor.name !== "Secret") return value;
  return { [SIGNATURE]: SECRET, value: (value as { value: unknown }).value };
}

/**
 * A message for `reportViolation` that stays advisory at any level. The SDK takes such an object, though its types
 * do not say so. An older one, which may serve a composed pack, makes text of it and applies the policy's level.
 */
export function asAdvisory(description: string, text: string, urn: string | undefined): string {
  const violation = {
    message: `${description}\n${text}`,
    urn,
    enforcementLevel: "advisory",
    toString: () => text,
  };
  return violation as unknown as string;
}

/** The level that a message from `asAdvisory` carries. */
export function levelOfViolation(message: string): "advisory" | undefined {
  return (message as { enforcementLevel?: "advisory" }).enforcementLevel;
}

/** Whether a resource class of a provider's SDK is for this type. */
export function isClassOf(type: string, resourceClass: object): boolean {
  const { __pulumiType, isInstance } = resourceClass as {
    __pulumiType?: string;
    isInstance?(value: object): boolean;
  };
  return __pulumiType === undefined ? isInstance?.({ __pulumiType: type }) === true : __pulumiType === type;
}

/** Runs `body` with a store of its own for mocks and config, in the copy of the SDK that `load` requires. */
export function withOwnStore<Result>(load: NodeJS.Require, body: () => Promise<Result>): Promise<Result> {
  const state = load("./runtime/state.js") as { withLocalStorage(callback: typeof body): Promise<Result> };
  return state.withLocalStorage(body);
}

export type { RegisterResourceRequest };

/** The parts of the SDK's mock monitor that can be replaced, to hear of parents and options. */
export interface MockMonitor {
  newUrn(parent: string, type: string, name: string): string;
  registerResource(
    request: RegisterResourceRequest,
    reply: (error: unknown, response?: RegisterResourceResponse) => void,
  ): unknown;
  registerResourceOutputs(request: { getUrn(): string }, reply: unknown): unknown;
  signalAndWaitForShutdown?(request: unknown, reply: (error: null) => void): void;
}

export function mockMonitorOf(sdk: typeof runtime): MockMonitor {
  return sdk.getMonitor() as unknown as MockMonitor;
}

/** Starts the SDK's own entry point, which compiles and runs a program as `pulumi` does. Mocks must be set first. */
export function runPulumiProgram(load: NodeJS.Require, programAndArguments: string[]): void {
  process.argv.splice(2, Infinity, "--monitor=mock", ...programAndArguments);
  load("./cmd/run/index.js");
}

/** For a program's mocks: that SDK throws on the same assets. */
export function replaceUnreadableAssets(wire: unknown, replacement: string): unknown {
  if (!isObject(wire)) return wire;
  if (isAsset(wire)) return isReadable(wire) ? wire : replacement;
  return mapValues(wire, (value) => replaceUnreadableAssets(value, replacement));
}

/** `load` requires as that copy of the SDK does, which tells assets and secrets by their classes. */
function mend(codec: Codec, load: NodeJS.Require): Codec {
  const original = codec.deserializeProperties;
  if (mended.has(codec) || typeof original !== "function") return codec;
  mended.add(codec);

  const withoutMarks = (received: Received): Wire => deserialize(wireOf(received), false);
  codec.deserializeProperties = (struct, keepSecrets) => {
    if (keepSecrets) return deserialize(struct.toJavaScript(), true);
    const received = (struct[RECEIVED] ??= { struct });
    return deferred(received, withoutMarks, PROXY_TARGET);
  };

  function deserialize(all: Wire, keepSecrets: boolean): Wire {
    const bySdk = (wire: Wire, keep: boolean): Wire => original({ toJavaScript: () => wire }, keep);
    if (!holds(all, isAsset)) return bySdk(all, keepSecrets);

    const classes = load("@pulumi/pulumi/asset") as typeof asset;
    const { Secret } = load("./policy.js") as { Secret: new (value: unknown) => object };
    const decode = (wire: unknown): unknown => {
      if (!isObject(wire)) return wire;
      if (wire[SIGNATURE] === undefined) return mapValues(wire, decode);
      if (isAsset(wire)) return returningAs(wire, assetOf(wire, classes, decode));
      if (wire[SIGNATURE] !== SECRET) return bySdk({ wire }, false).wire;
      return keepSecrets ? new Secret(decode(wire.value)) : decode(wire.value);
    };
    const props = mapValues(all, decode) as Wire;
    if (!keepSecrets) return props;
    return (load("./secret.js") as { secretsPreservingProxy(props: Wire): Wire }).secretsPreservingProxy(
      props,
    );
  }
  return codec;
}

function wireOf(received: Received): Wire {
  return (received.wire ??= received.struct.toJavaScript());
}

/** One whose contents are not there is a bare `Asset` or `Archive` with a `hash`. */
function assetOf(wire: Wire, classes: typeof asset, decode: (wire: unknown) => unknown): object {
  const { path, uri, text, hash } = wire as Partial<Record<string, string>>;
  const isArchive = wire[SIGNATURE] === ARCHIVE;
  if (isOnlyAHash(wire))
    return Object.assign(Reflect.construct(isArchive ? classes.Archive : classes.Asset, []) as object, {
      hash,
    });
  if (path) return isArchive ? new classes.FileArchive(path) : new classes.FileAsset(path);
  if (uri) return isArchive ? new classes.RemoteArchive(uri) : new classes.RemoteAsset(uri);
  return isArchive
    ? new classes.AssetArchive(decode(wire.assets ?? {}) as asset.AssetMap)
    : new classes.StringAsset(text ?? "");
}

/** The SDK serializes a proxy's target in its place. So the asset goes back as it came, unless a remediation edits it. */
function returningAs(wire: Wire, made: object): object {
  const fields = Object.entries(made);
  return Object.defineProperties(made, {
    __isSpecialProxy: { get: () => fields.every(([key, value]) => Reflect.get(made, key) === value) },
    [PROXY_TARGET]: { get: () => wire },
  });
}

function isObject(value: unknown): value is Wire {
  return typeof value === "object" && value !== null;
}

function holds(wire: unknown, isWanted: (wire: Wire) => boolean): boolean {
  return isObject(wire) && (isWanted(wire) || Object.values(wire).some((each) => holds(each, isWanted)));
}

function isReadable({ assets, path, uri, text }: Wire): boolean {
  if (!isObject(assets)) return [path, uri, text].some(Boolean);
  return Object.values(assets).every((member) => isObject(member) && isReadable(member));
}

function mapValues(wire: Wire, change: (value: unknown) => unknown): unknown {
  if (Array.isArray(wire)) return wire.map(change);
  return Object.fromEntries(Object.entries(wire).map(([key, value]) => [key, change(value)]));
}
