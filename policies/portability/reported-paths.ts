import { posix } from "node:path";
import type { OptionSchema } from "../core/rule";
import { type FoundPath, isWithin } from "./find-paths";
import { normalize } from "./machine-path";

export interface PathOptions {
  readonly allowedPaths: readonly string[];
}

export const pathOptions: Readonly<Record<keyof PathOptions, OptionSchema>> = {
  allowedPaths: {
    type: "array",
    description:
      "Absolute folders that are the same on every machine that deploys, such as a fixed CI workspace.",
    items: { type: "string", pattern: "^(/|[A-Za-z]:[\\\\/]|\\\\\\\\)[^*]*$" },
  },
};

const MOST_REPORTED = 20;

/** One message for each path outside the allowed folders, up to a number that a person will read. */
export function reportPaths<T extends FoundPath>(
  paths: readonly T[],
  { allowedPaths = [] }: Partial<PathOptions>,
  describe: (found: T) => string,
): string[] {
  if (paths.length === 0) return [];
  const folders = allowedPaths.map(normalize);
  const reported = folders.length === 0 ? paths : paths.filter(({ path }) => !isAllowed(path, folders));
  const messages = reported.slice(0, MOST_REPORTED).map(describe);
  const rest = reported.length - messages.length;
  return rest > 0
    ? [...messages, `The resource holds more paths of one machine, not shown: ${rest}.`]
    : messages;
}

function isAllowed(path: string, folders: readonly string[]): boolean {
  // A ".." must not lead out of an allowed folder.
  const normalized = normalize(path);
  const resolved = (normalized.startsWith("//") ? "/" : "") + posix.normalize(normalized);
  // A found path is cut at a space that may not be its own.
  return folders.some((folder) => isWithin(resolved, folder) || folder.startsWith(`${resolved} `));
}
