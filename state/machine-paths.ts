import { noteEncrypted } from "../core/gaps";
import type { ReaderContext } from "../core/reader";
import type { Resource } from "../core/resource";
import { isDynamic, serializedCode } from "./code";
import { type Code, type CodePath, MOST_PATHS } from "./code/code-reader";
import { stateGap } from "./gaps";
import { distinct, findPaths, type FoundPath } from "./paths/find-paths";
import { type InputPath, localInputs, type LocalProperties, stringsBelow } from "./paths/local-inputs";
import { distinctiveFolders } from "./paths/machine-path";
import { isOnHost, loginOf } from "./paths/remote-host";

/** The paths of one machine in a resource's serialized code. */
export function pathsInCode(resource: Resource, context: ReaderContext): readonly CodePath[] {
  const code = context.read(serializedCode, resource);
  if (code !== undefined && code.paths.length >= MOST_PATHS) context.gap(stateGap("tooManyPaths"));
  return withoutRemote(code?.paths ?? [], resource, code);
}

/** The same in the inputs that are read on the machine that runs Pulumi. Any input of a dynamic resource may be. */
export function pathsInInputs(
  resource: Resource,
  local: LocalProperties | undefined,
  context: ReaderContext,
): readonly InputPath[] {
  const { type, inputs } = resource;
  const folders = context.once(foldersOf);
  const texts = isDynamic(type) ? stringsBelow(inputs, "dynamic", false) : localInputs(resource, local);
  const paths = [...texts].flatMap((held) =>
    Array.from(findPaths(held, folders), (found) => ({ ...found, cause: held.cause })),
  );
  noteEncrypted(resource, context);
  // The code only helps to tell whose paths they are, so code that cannot be read is no gap here.
  return withoutRemote(distinct(paths), resource, context.peek(serializedCode, resource));
}

function foldersOf({ environment }: ReaderContext): string[] {
  return distinctiveFolders(environment);
}

/** A dynamic resource that logs in to a host holds that host's paths too. */
function withoutRemote<Path extends FoundPath>(
  paths: readonly Path[],
  { type, inputs }: Resource,
  code: Code | undefined,
): readonly Path[] {
  if (paths.length === 0 || !isDynamic(type)) return paths;
  const login = loginOf(inputs) ?? (code?.logsIn ? { user: undefined } : undefined);
  return login === undefined ? paths : paths.filter((found) => !isOnHost(found, login));
}
