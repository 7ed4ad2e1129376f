import { readFileSync } from "node:fs";
import type { PolicyName } from "../../policies";
import type { Finding } from "../../testing";
import { stackOf } from "./cases";
import { analyze } from "./judges";
import { printSummary } from "./summary";

// Holds the pack, in the real engine, to a file of what the real providers answered: one create on each line.
// Usage: check-creates.ts FILE

interface Create {
  readonly type: string;
  readonly inputs: object;
  readonly provider: "sent" | "refused at validate" | "refused at plan" | "refused at apply";
  readonly error?: string;
  /** The cloud's documented rule that a request which was sent breaks. */
  readonly breaks?: string;
}

const RANGE = "node-pool-size-range";
const COMPATIBLE = "node-pool-settings-compatible";
const PLAUSIBLE = "node-pool-size-plausible";

/** Each refusal, in the provider's words or as the rule that is broken, with the policy that it belongs to. */
const OWNERS: readonly [RegExp, ...PolicyName[]][] = [
  [/^(negative size|min > max|desired > max|desired < min|resource limit min > max)$/, RANGE],
  [/missing required field|must be (>=|equal to)/, RANGE],
  [
    /^(healthy range|maxUnavailable > max|no size|two pools|nodePools beside|per-zone and total bounds mixed$)/,
    COMPATIBLE,
  ],
  [/Cannot set both|may not be changed|must be set to `null`|can only be set when/, COMPATIBLE],
  [/^(no nodes|min or desired on Fargate|auto-provisioning)/, PLAUSIBLE],
  // One rule of the cloud's is about a size in some rows, and about a setting in others.
  [/^unfit for System|must be configured/, COMPATIBLE, RANGE],
  // The pack only doubts these where the bound or the surge is left out.
  [/^no maximum/, RANGE, PLAUSIBLE],
  [/^(surge \d|per-zone and total bounds mixed,)/, COMPATIBLE, PLAUSIBLE],
];

/** The recording does not label this. GKE fails such a create, with an internal error (rancher/gke-operator, issue 122). */
function sharedName({ nodePools = [] }: { nodePools?: { name?: string }[] }): string | undefined {
  const names = nodePools.flatMap(({ name }) => name ?? []);
  return new Set(names).size < names.length ? "two pools of one name" : undefined;
}

function disagreement(
  { provider, error, inputs, breaks = sharedName(inputs) }: Create,
  findings: readonly Finding[],
): string | undefined {
  const blocks = findings.filter(({ level }) => level === "mandatory");
  // The preview fails by itself.
  if (provider === "refused at validate" || provider === "refused at plan") return undefined;
  const refusal = provider === "sent" ? breaks : error;
  // A lost zero makes a request that is valid, and is not what the program asked for.
  if (refusal === undefined)
    return blocks.some(({ policy }) => policy !== "node-pool-size-preserved") ? "is blocked" : undefined;

  const [, ...owners] = OWNERS.find(([words]) => words.test(refusal)) ?? [];
  const heard = (provider === "sent" ? findings : blocks).map(({ policy }) => policy);
  return owners.some((owner) => heard.includes(owner))
    ? undefined
    : `needs ${owners.join(" or ") || "an owner"} for "${refusal}", and has [${heard.join()}]`;
}

async function main(file: string): Promise<void> {
  const creates = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line, index) => ({ ...(JSON.parse(line) as Create), name: String(index + 1) }));
  const { findings } = await analyze(
    stackOf(creates.map(({ type, name, inputs }) => ({ type, name, inputs, outputs: {} }))),
  );
  printSummary(
    creates.map((create) => {
      const fault = disagreement(
        create,
        findings.filter(({ resource }) => resource === create.name),
      );
      return fault && `Line ${create.name} (${create.type}) ${fault}.`;
    }),
  );
}

void main(process.argv[2] ?? "");
