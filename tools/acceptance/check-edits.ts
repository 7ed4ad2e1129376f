import { readFileSync, writeFileSync } from "node:fs";
import { isObject } from "../../core/json";
import { nodesEnded } from "../../core/loss";
import { Outlook } from "../../hosts/preview/outlook";
import { checkEdit, checkResources, type Edit, type EditedResource } from "../../testing";
import { digestOf } from "../../testing/edit-steps";
import { underMocks } from "../../testing/sdk";
import { printSummary } from "./summary";

// Runs files of labelled edits through `checkEdit`. Those that need the command go to a file, for the engine.
// Usage: check-edits.ts FILE_FOR_THE_REST FILE...

type Properties = Record<string, unknown>;
type ByName = Record<string, Properties | undefined>;
type Declared = Pick<EditedResource, "type" | "name" | "inputs"> & { options?: Properties };

interface Case {
  readonly id: string;
  readonly before: Declared[];
  readonly between?: Declared[];
  readonly after: Declared[];
  readonly computed?: ByName;
  readonly afterUpdate?: ByName;
  readonly cloud?: ByName;
  readonly refreshed?: boolean;
  readonly replaces?: string[];
  readonly config?: object;
  readonly flags?: string[];
  readonly expect: string;
  readonly nodesLost?: number;
  readonly mentions?: string[];
}

const VERDICTS: Record<string, string[]> = {
  flag: ["block", "warn"],
  allow: ["warn", "unchecked", "pass"],
  notice: ["warn", "unchecked"],
};
const PLACE = { project: "shop", stack: "dev" };

/** Lists are merged item by item. */
function merged(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over))
    return Object.assign(
      [],
      base,
      over.map((item, index) => merged(base[index], item)),
    );
  if (!isObject(base) || !isObject(over)) return over ?? base;
  return Object.fromEntries(
    Object.keys({ ...base, ...over }).map((key) => [key, merged(base[key], over[key])]),
  );
}

function editOf({ before, between, after, computed, afterUpdate, cloud, refreshed, replaces }: Case): Edit {
  const live: Record<string, Properties> = {};
  const deployed = (between ?? before).map(({ options, ...resource }) => {
    const { name, inputs } = resource;
    const outputs = [afterUpdate?.[name], inputs].reduce(merged, computed?.[name]) as Properties;
    live[name] = merged(outputs, cloud?.[name]) as Properties;
    return {
      ...resource,
      ...options,
      outputs,
      ...(refreshed && { inputs: live[name], outputs: live[name] }),
    };
  });
  return {
    before: deployed,
    after: after.map(({ options, ...resource }) => ({ ...resource, ...options, replaces })),
    live,
  };
}

async function faultOf(each: Case): Promise<string | undefined> {
  const [edit, options] = [editOf(each), { ...PLACE, config: each.config, details: true } as const];
  const program = edit.after.map(({ type, name, inputs, ignoreChanges }) => ({
    type,
    name,
    inputs,
    ignoreChanges,
  }));
  // The advice on a pinned count is the same before and after the edit.
  const found = [...(await checkEdit(edit, options)), ...(await checkResources(program, options))].filter(
    ({ policy }) => policy !== "node-pool-autoscaler-in-charge",
  );
  const text = found.map(({ policy, message }) => `${policy}: ${message}`).join("\n");
  const isBlocked = found.some(({ level, exemption }) => level === "mandatory" && exemption === undefined);
  const verdict = isBlocked
    ? "block"
    : found.some(({ policy }) => policy !== "unchecked")
      ? "warn"
      : found.length > 0
        ? "unchecked"
        : "pass";
  if (!(VERDICTS[each.expect] ?? [each.expect]).includes(verdict))
    return `${each.id}: expected ${each.expect}, got ${verdict}: ${text}`;

  const digest = await underMocks(process.cwd(), PLACE, (runtime) => digestOf(edit, PLACE, runtime));
  const { losses } = new Outlook(
    digest,
    { isRefreshed: true, willRefresh: false },
    { now: new Date(), stackConfig: {}, projectFolders: [] },
  );
  const lost = losses.reduce((sum, loss) => sum + (nodesEnded(loss) ?? 0), 0);
  if (lost !== (each.nodesLost ?? lost))
    return `${each.id}: expected ${each.nodesLost} nodes lost, got ${lost}`;
  const lacking = each.mentions?.find((pattern) => !new RegExp(pattern).test(text));
  return lacking && `${each.id}: no message has /${lacking}/: ${text}`;
}

async function main([rest = "", ...files]: string[]): Promise<void> {
  const cases = files.flatMap((file) => JSON.parse(readFileSync(file, "utf8")) as Case[]);
  const needsCommand = ({ flags, after }: Case): boolean =>
    flags !== undefined || after.some(({ options }) => options?.import !== undefined);
  writeFileSync(rest, JSON.stringify(cases.filter(needsCommand)));
  const faults = [];
  for (const each of cases.filter((one) => !needsCommand(one))) faults.push(await faultOf(each));
  printSummary(faults);
}

void main(process.argv.slice(2));
