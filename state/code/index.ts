import type { Field } from "../../core/field";
import type { ReaderContext } from "../../core/reader";
import { hasNoInputs, type Resource } from "../../core/resource";
import { ENCRYPTED } from "../../core/wire";
import { stateGap } from "../gaps";
import { type Code, type CodeKind, type CodePath, CodeReader } from "./code-reader";

const DYNAMIC = /^pulumi-(nodejs|python):dynamic[:/]/;

export function isDynamic(type: string): boolean {
  return DYNAMIC.test(type);
}

/** What a dynamic provider or a Lambda callback holds. Undefined if there is no code to read. */
export function serializedCode(resource: Resource, context: ReaderContext): Code | undefined {
  const { type, inputs } = resource;
  if (!isDynamic(type)) return readCallback(inputs, context);
  // A reading from the remediation is remembered, so this is asked only if there was none.
  if (!resource.hasInternalInputs) return void context.gap(stateGap("codeNotCaptured"));
  if (hasNoInputs(resource)) return undefined;
  return parse(
    type.startsWith("pulumi-python") ? "python-provider" : "node-provider",
    inputs.at("__provider"),
    context,
  );
}

/** How state holds the code: in the clear, or as a secret, which the host may have been unable to decrypt. */
export function codeSecrecy({ type, inputs }: Resource): "plain" | "secret" | "encrypted" {
  const { isSecret, isEncrypted } = inputs.at(isDynamic(type) ? "__provider" : "code");
  if (isEncrypted) return "encrypted";
  return isSecret ? "secret" : "plain";
}

/** A `CallbackFunction` is a function whose archive has the serialized callback as `__index.js`. */
function readCallback(inputs: Field, context: ReaderContext): Code | undefined {
  const archive = inputs.at("code");
  const file = archive.at("assets", "__index.js");
  const isCallback = inputs.at("handler").string?.startsWith("__index.") === true;
  if (archive.isEncrypted) return isCallback ? parse("lambda-callback", archive, context) : undefined;
  if (file.isOnlyAHash || (isCallback && archive.isOnlyAHash))
    return void context.gap(stateGap("codeUnreadable", { reason: "the engine gave only its hash" }));
  return file.at("text").isAbsent ? undefined : parse("lambda-callback", file.at("text"), context);
}

function parse(kind: CodeKind, field: Field, context: ReaderContext): Code | undefined {
  const text = field.unwatched();
  if (text.isEncrypted) return void context.gap(stateGap("codeEncrypted"));
  if (text.isUnknown) return undefined;
  const code =
    text.string === undefined
      ? { unreadable: "it is missing, or is not text" }
      : context.once(codeReader).read(kind, text.string);
  if ("unreadable" in code) return void context.gap(stateGap("codeUnreadable", { reason: code.unreadable }));
  return text.isSecret ? { ...code, paths: code.paths.map(hidden) } : code;
}

/** Any value that secret code captures may be what made it so. The runtime's own file names are no such values. */
function hidden(found: CodePath): CodePath {
  return found.cause === "python-source-file" || found.cause === "pnpm-store"
    ? found
    : { ...found, shown: ENCRYPTED };
}

function codeReader({ environment }: ReaderContext): CodeReader {
  return new CodeReader(environment);
}
