import { fstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";

const OPEN_STREAM = /^\/(dev\/(std\w+|fd\/\d+)|proc\/.*)$/;

/** Writes a file whole, or leaves it as it was. A pipe or a device is simply written to. */
export function writeWhole(file: string, text: string): void {
  if (OPEN_STREAM.test(file) || statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    return writeFileSync(file, text);
  mkdirSync(dirname(file), { recursive: true });
  // The library itself takes a write that a full disk has cut short for a whole one.
  writeFileAtomic.sync(file, "", { tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
}

/** Rejects unless all is written. A reader that has seen enough, such as `head`, does not change the verdict. */
export async function printWhole(text: string): Promise<void> {
  // Node's own stream does not notice if a file takes only a part.
  if (fstatSync(process.stdout.fd).isFile()) return writeFileSync(process.stdout.fd, text);
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
    process.stdout.write(text, done),
  );
  if (error && error.code !== "EPIPE") throw error;
}

/** Under any name or link. Two devices never count, since writing to one destroys nothing. */
export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((file) => statSync(file, { throwIfNoEntry: false, bigint: true }));
  if (a === undefined || b === undefined) return resolve(one) === resolve(other);
  return a.isFile() && a.dev === b.dev && a.ino === b.ino;
}

/** Without the folders outside the one that the command runs in, which may name someone. */
export function shownPath(path: string): string {
  const fromHere = isAbsolute(path) ? relative("", path).replaceAll(sep, "/") : path;
  return fromHere.startsWith("../") || isAbsolute(fromHere) ? basename(path) : fromHere;
}
