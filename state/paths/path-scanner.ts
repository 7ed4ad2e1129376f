/** An absolute path in a text, before anyone asks whose it is. */
export interface Candidate {
  /** As it is written. It stops at the first character that might not be the path's. */
  readonly path: string;
  /** What follows it, which is more of the path if a folder's name has such a character. */
  readonly sequel: string;
  readonly start: number;
  /** The word before it, such as `mountPath` in a manifest. Empty if the text starts with the path. */
  readonly label: string;
  readonly isFileUrl: boolean;
}

/** Longer than any system allows. Only this much of a path is looked at. */
const LONGEST_PATH = 4096;

// No pattern here has nested or adjacent repetition without a bound, so that time stays linear.
/** How JSON text writes white space, and the punctuation that some encoders escape too. */
const ESCAPE = /\\(?:[nrt]|u00(?:0[9adAD]|2[267]|3[c-eC-E]))/g;
const BOUNDARY = `(?<=${/^|[\s"'`=:;,([{<>|&@]|(?:^|\s)-[A-Za-z]/.source}|${ESCAPE.source})`;
const URL = /(?<url>(?<=[a-z0-9]):\/\/(?:localhost(?=\/))?)/.source;
/** A share starts with twice its separator, so `\\nfoo\\tbar` in nested JSON is none. */
const SHARE = /(?<separator>\\{1,2})\k<separator>(?=[A-Za-z0-9][^\s\\/]{0,255}\k<separator>(?!\\))/.source;
const ROOT = `(?<root>${/\/(?![/*])|(?:\\{2,4}\?\\{1,2})?[A-Za-z]:(?:\\|\/(?!\/))/.source}|${SHARE})`;
const REMOTE_COMMAND = /(?<remote>ssh(?= )|(?:kubectl|docker|podman)(?=(?: [^\s;&|]{1,200}){0,6} exec ))/
  .source;
const LANDMARK = `${URL}|${BOUNDARY}(?:${ROOT}|${REMOTE_COMMAND})`;

const POSIX_PART = /[^\s\p{Cc}"'`;|&<>(),:*?{}[\]$=\\]*/uy;
const WINDOWS_PART = /[^\s\p{Cc}"'`;|&<>(),:*?{}[\]=]*/uy;
const ESCAPED_WINDOWS_PART = /(?:[^\s\p{Cc}"'`;|&<>(),:*?{}[\]=\\]|\\{2}){0,4096}/uy;
const TWICE_ESCAPED_WINDOWS_PART = /(?:[^\s\p{Cc}"'`;|&<>(),:*?{}[\]=\\]|\\{4}){0,4096}/uy;
/** The rest of a folder's name, as in "Dana Lee" or "O'Brien". Anything less like words may be an argument. */
const MORE_OF_NAME = /(?:(?: (?:\p{Lu}\p{Ll}{0,19}|\p{Ll}{3,20}|-|\d{1,4})){1,3}|'\p{L}{1,20})(?=[\\/])/uy;
/** Up to the end of the line, or the start of another path. */
const SEQUEL = /(?:[^\n/\\]|(?<![\s"=:;,(&|<>])[/\\]){0,255}/y;
const REST_OF_URL = /[^\s"'`\\]*/y;
/** In JSON text, a command ends with its string, or at a `\n` that is no part of a Windows path. */
const REST_OF_COMMAND =
  /(?:"(?![,}\]])[^"]*"|'[^']*'|[^\n;&|"'\\]+|\\(?!n)|(?<=\b[A-Za-z]:(?:\\\S{0,200})?)\\){0,500}/y;
const LABEL = /(?<![\w-])([\w-]{1,40}|<)["']? ?[:= ] ?["']?$/;

const READ_LOCALLY = new Set(["-i", "-F", "IdentityFile", "--kubeconfig", "<"]);
const VOLUME_FLAGS = new Set(["-v", "--volume"]);

/**
 * Finds the absolute paths in a text, and passes over those in URLs, after `host:`, and in the part
 * of a command that runs elsewhere. A path in one of `folders` keeps that folder's spaces.
 */
export function* scanPaths(text: string, folders: readonly string[]): Iterable<Candidate> {
  if (!text.includes("/") && !text.includes("\\")) return;
  const landmarks = new RegExp(LANDMARK, "g");
  let remoteUntil = 0;
  let listContinuesAt = -1;

  for (let match = landmarks.exec(text); match !== null; match = landmarks.exec(text)) {
    const { url, remote } = match.groups ?? {};
    const after = landmarks.lastIndex;
    if (remote !== undefined) {
      if (after > remoteUntil) remoteUntil = endOf(REST_OF_COMMAND, text, after);
      continue;
    }
    const isFileUrl = url !== undefined;
    if (isFileUrl && !namesFile(text, match.index, after)) {
      landmarks.lastIndex = endOf(REST_OF_URL, text, after);
      continue;
    }

    const start = isFileUrl ? after : match.index;
    const end = endOfPath(text, start, folders);
    landmarks.lastIndex = Math.max(end, after);
    if (end - start < 4) continue;

    const before = unescaped(text.slice(Math.max(0, start - 48), start));
    const label = before === "" ? "" : (LABEL.exec(before)?.[1] ?? "");
    const isOnOtherSide =
      before.endsWith(":") && start !== listContinuesAt && !/(PATH\}?|\bfile):$/.test(before);
    if (isOnOtherSide || (start < remoteUntil && !READ_LOCALLY.has(label))) continue;
    listContinuesAt = VOLUME_FLAGS.has(label) ? -1 : end + 1;

    const path = text
      .slice(start, Math.min(end, start + LONGEST_PATH))
      .replace(/(?<=[^./\\])\.$|\\{1,3}$/, "");
    const sequel = text.slice(start + path.length, endOf(SEQUEL, text, start + path.length));
    yield { path, sequel, start, label, isFileUrl };
  }
}

/** How much of a text, with forward slashes, could carry on a path. */
export function leadingPart(text: string): string {
  return text.slice(0, endOf(POSIX_PART, text, 0));
}

function unescaped(text: string): string {
  return text.includes("\\") ? text.replace(ESCAPE, " ").replace(/\\+(?=["' ])/g, "") : text;
}

/** `file://localhost/x`, or any scheme with no host, such as `sqlite:////x` and `unix:///x`. */
function namesFile(text: string, colon: number, after: number): boolean {
  const isFile = text.endsWith("file", colon);
  return isFile
    ? /^(\/|[a-z]:)/i.test(text.slice(after, after + 2))
    : after === colon + 3 && text[after] === "/";
}

function endOfPath(text: string, start: number, folders: readonly string[]): number {
  const root = /^(?:\\{2,4}\?\\{1,2}|\/)?[A-Za-z]:(?=[\\/])|^\\+/.exec(text.slice(start, start + 12))?.[0];
  const part = root === undefined ? POSIX_PART : windowsPart(text.slice(start, start + root.length + 4));
  const folder = folders.find((each) => text.startsWith(each, start));
  let end = endOf(part, text, start + ((folder ?? root)?.length ?? 0));

  // In a command, only a quoted path can hold a space.
  const mayHoldSpaces = start === 0 || /["']/.test(text[start - 1] ?? "");
  while (mayHoldSpaces && end - start < LONGEST_PATH && !endsInFileName(text, end)) {
    const more = endOf(MORE_OF_NAME, text, end);
    if (more === end) break;
    end = endOf(part, text, more);
  }
  return end;
}

/** Where a Windows path has its separators doubled, as in JSON text, fewer backslashes start an escape. */
function windowsPart(opening: string): RegExp {
  if (/:\\{4}/.test(opening)) return TWICE_ESCAPED_WINDOWS_PART;
  return /:\\{2}|^\\{4}[^?]/.test(opening) ? ESCAPED_WINDOWS_PART : WINDOWS_PART;
}

/** After a script or a program, a space starts its arguments. */
function endsInFileName(text: string, end: number): boolean {
  return /(\.\w+|bin[\\/][\w-]+|[\\/])$/.test(text.slice(Math.max(0, end - 40), end));
}

function endOf(sticky: RegExp, text: string, from: number): number {
  sticky.lastIndex = from;
  return sticky.test(text) ? sticky.lastIndex : from;
}
