const MACOS_TEMPORARY = /^(\/private)?\/var\/folders\/[^/]+\/[^/]/;
const TEMPORARY = /^(?:(?:\/private)?(?:\/var)?\/tmp|[a-z]:(?:\/windows)?\/te?mp)\/(?<below>.+)/i;

/** Python's tempfile, the npm package tmp, a long number, and a hash or UUID. */
const GENERATED = /^tmp(?=.*\d)[a-z0-9_]{8}(\.|$)|^tmp-\d{3}|\d{9}|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8,}\b/;

const PIECE = /k\ds|[A-Z]?[a-z]+|[A-Z]\d+|[A-Z]+(?![a-z])|\d+/g;
const WORD = /^([a-z]{3,}|k\ds|\d+|[sv]\d+|my|to|in|of|up|id|db|ca|ec|js|ts|py)$/i;

/** Whether a normalized path is in a temporary folder that differs on every run. A fixed name is the same everywhere. */
export function isTemporary(path: string): boolean {
  const names = TEMPORARY.exec(path)?.groups?.below?.split("/") ?? [];
  return (
    MACOS_TEMPORARY.test(path) ||
    names.some((name) => GENERATED.test(name) || name.split(/[^A-Za-z0-9]/).some(endsAtRandom))
  );
}

/** mkdtemp adds six random letters and digits. They break into short pieces that are no words, unlike "myTempDir". */
function endsAtRandom(run: string): boolean {
  const ending = run.slice(-6);
  if (ending.length < 6 || /[a-z]{5}/.test(ending)) return false;
  const odd = (run.slice(-40).match(PIECE) ?? []).filter(
    (piece) => !WORD.test(piece) && !/^[A-Z]{2}$/.test(piece),
  );
  return odd.length >= (/[A-Z]/.test(ending) ? 1 : 3);
}
