// A path may have a secret joined to it, as in `bin/login#token`, and its start is enough to find it.

/** A character that few file names have. A package's scope or version, and Windows's `DANALE~1`, are usual. */
const JOINT = /(?!(?<=[/\\])@|@\d+\.\d|~\d[/\\]|(?<=^[\\/?]*[A-Za-z]?)[:?])[^\p{L}\p{M}\p{N}/\\._' -]/u;
/** A word that may be an argument, and no part of a folder's name. */
const ARGUMENT = / \p{Ll}/u;
/** A long run of letters and digits, as in a token. */
const TOKEN = /(?<![A-Za-z0-9])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{12}/;

/** The path up to the first thing that may be other text. The project's own folder is no secret. */
export function shownPath(path: string, projectFolder = ""): string {
  const known = path.startsWith(projectFolder) ? projectFolder.length : 0;
  const rest = path.slice(known);
  const cuts = [JOINT, ARGUMENT, TOKEN].map((pattern) => rest.search(pattern)).filter((index) => index >= 0);
  return cuts.length === 0 ? path : `${path.slice(0, known + Math.min(...cuts))}…`;
}
