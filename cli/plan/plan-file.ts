import { createReadStream, statSync } from "node:fs";
import { type Plan, readPlan } from "../../hosts/plan/format";
import { textOf } from "../config/json-text";

export const STANDARD_INPUT = "-";
const LARGEST_PLAN = 256 * 1024 * 1024;
const TOO_LARGE = "it is larger than 256 MiB.";

/** Throws the cause if the file is no plan that can be judged. */
export async function loadPlan(file: string): Promise<Plan> {
  if (file !== STANDARD_INPUT && statSync(file).size > LARGEST_PLAN) throw new Error(TOO_LARGE);
  const chunks: Buffer[] = [];
  let size = 0;
  // A pipe has no size until it has been read.
  for await (const chunk of file === STANDARD_INPUT ? process.stdin : createReadStream(file)) {
    chunks.push(chunk as Buffer);
    if ((size += (chunk as Buffer).length) > LARGEST_PLAN) throw new Error(TOO_LARGE);
  }
  return readPlan(textOf(Buffer.concat(chunks)));
}
