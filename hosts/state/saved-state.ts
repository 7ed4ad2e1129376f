import { gunzipSync } from "node:zlib";
import { decode } from "whatwg-encoding";
import { isObject, type Json, parseJson } from "../../core/json";

/** A resource as state writes it. A file may have been edited, so only `urn` and `type` are sure. */
export interface SavedResource {
  readonly urn: string;
  readonly type: string;
  readonly parent?: string;
  /** The provider's URN, then `::` and its id. */
  readonly provider?: unknown;
  readonly inputs?: unknown;
  readonly outputs?: unknown;
  readonly ignoreChanges?: unknown;
  readonly protect?: unknown;
  readonly dependencies?: unknown;
  readonly propertyDependencies?: unknown;
  /** Set for one that was only read, with `.get()`. */
  readonly external?: unknown;
  /** Set for the old copy of one that has been replaced. */
  readonly delete?: unknown;
}

export interface SavedState {
  /** Only a checkpoint has it, with or without its organisation and project. */
  readonly stack: string | undefined;
  readonly resources: readonly SavedResource[];
}

export const LARGEST_STATE = 256 * 1024 * 1024;
export const TOO_LARGE = "It is larger than 256 MiB, the most that an audit reads.";

const NEWEST_VERSION = 4;
const GZIP = "1f8b";
const ZSTANDARD = "28b52ffd";

/** Reads an export or a checkpoint of any version. Throws an error that says why not, and quotes none of the file. */
export function readState(bytes: Buffer): SavedState {
  const text = decode(unpacked(bytes), "UTF-8");
  const file = parseJson(text);
  if (file === undefined) throw new Error(whyNotJson(text.trim()));

  // The oldest checkpoints have no wrapper.
  const checkpoint = fieldOf(file, "checkpoint") ?? file;
  const stack = fieldOf(checkpoint, "stack");
  const deployment = deploymentIn(file, checkpoint);
  if (deployment === undefined) throw new Error("It is JSON, but neither a stack's export nor a checkpoint.");
  const version = fieldOf(file, "version");
  if (typeof version === "number" && version > NEWEST_VERSION)
    throw new Error(
      `It has version ${version}, and the newest that clusterguard reads is ${NEWEST_VERSION}.`,
    );

  const resources = fieldOf(deployment, "resources") ?? [];
  if (!Array.isArray(resources)) throw new Error("Its resources are not a list.");
  const flawed = resources.findIndex((each) => !isResource(each));
  if (flawed >= 0)
    throw new Error(`Its resources[${flawed}] lacks a URN or a type, or its parent is no URN.`);
  return { stack: typeof stack === "string" ? stack : undefined, resources: resources as SavedResource[] };
}

export function isState(bytes: Buffer): boolean {
  try {
    readState(bytes);
    return true;
  } catch {
    return false;
  }
}

function unpacked(bytes: Buffer): Buffer {
  const start = bytes.toString("hex", 0, 4);
  if (bytes.length > LARGEST_STATE) throw new Error(TOO_LARGE);
  if (start === ZSTANDARD)
    throw new Error(
      "It is compressed with Zstandard. Audit its backend, or the output of `pulumi stack export`.",
    );
  if (!start.startsWith(GZIP)) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_STATE });
  } catch (cause) {
    throw new Error(cause instanceof RangeError ? TOO_LARGE : "Its gzip is cut short or damaged.", { cause });
  }
}

function whyNotJson(text: string): string {
  if (text === "") return "It is empty.";
  return text.startsWith("{")
    ? "Its JSON is cut short or damaged."
    : "It does not begin with {, so it is no state, or other output was saved before the state.";
}

/** A stack that was never deployed has an empty deployment, or in a checkpoint none. */
function deploymentIn(file: unknown, checkpoint: unknown): Json | undefined {
  const isVersioned = typeof fieldOf(file, "version") === "number";
  const exported = fieldOf(file, "deployment");
  const latest = fieldOf(checkpoint, "latest");
  if (isObject(exported) && (isVersioned || "manifest" in exported || "resources" in exported))
    return exported;
  if (isObject(latest) && (checkpoint !== file || "manifest" in latest)) return latest;
  if (isObject(file) && isObject(file.manifest) && "magic" in file.manifest) return file;
  return isVersioned &&
    (exported === null || (checkpoint !== file && isObject(checkpoint) && (latest ?? null) === null))
    ? {}
    : undefined;
}

function isResource(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { urn, type, parent } = value;
  return (
    typeof urn === "string" &&
    urn.startsWith("urn:pulumi:") &&
    typeof type === "string" &&
    typeof (parent ?? "") === "string"
  );
}

function fieldOf(value: unknown, key: string): unknown {
  return isObject(value) ? value[key] : undefined;
}
