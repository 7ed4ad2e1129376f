import { grouped } from "../../core/groups";
import { counted } from "../../core/text";
import { blocks, type ListedExemption, type Result, type Skipped, type StackResult } from "../result";

// What only an audit's report says. Each list is a sentence with the lines that stand under it.

export interface List {
  readonly title: string;
  readonly lines: readonly string[];
}

const MOST_PATHS = 10;
const STATUSES = ["expired", "expiring", "unused", "used"] as const;

/** How many stacks would be blocked, by which policy, and which ones. Then what the audit could not see. */
export function auditSummary({ command, stacks, skipped = [] }: Result): List[] {
  if (command !== "audit") return [];
  const namesakes = new Map<string, number>();
  for (const { name } of stacks) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  const namesOf = (some: readonly StackResult[]): string =>
    some
      .map(({ name, source }) =>
        namesakes.get(name) === 1 || source === null ? name : `${name} (${source})`,
      )
      .join(", ");
  const having = (policy: string, test: typeof blocks): StackResult[] =>
    stacks.filter(({ findings }) => findings.some((finding) => finding.policy === policy && test(finding)));

  const blocked = stacks.filter(({ findings }) => findings.some(blocks));
  const policies = new Set(
    blocked.flatMap(({ findings }) => findings.filter(blocks).map(({ policy }) => policy)),
  );
  const lines = [...policies]
    .map((policy) => ({ policy, its: having(policy, blocks) }))
    .sort((a, b) => b.its.length - a.its.length)
    .map(({ policy, its }) => `${policy} blocks ${counted(its.length, "stack")}: ${namesOf(its)}`);
  const unseen = [
    [stacks.filter(({ error }) => error !== null), "could not be judged"],
    [having("unchecked", ({ exemption }) => exemption === null), "could be checked only in part"],
  ] as const;
  return [
    {
      title: `${blocked.length.toLocaleString("en")} of ${counted(stacks.length, "stack")} would be blocked.`,
      lines,
    },
    ...unseen
      .filter(([some]) => some.length > 0)
      .map(([some, what]) => ({
        title: `${counted(some.length, "stack")} ${what}.`,
        lines: [namesOf(some)],
      })),
    ...skippedList(skipped),
  ];
}

export function skippedList(skipped: readonly Skipped[]): List[] {
  const lines = [...grouped(skipped, ({ reason }) => [reason])].map(([reason, all]) => {
    const rest = all.length > MOST_PATHS ? `, and ${all.length - MOST_PATHS} more in the JSON report` : "";
    return `${reason}: ${all
      .slice(0, MOST_PATHS)
      .map(({ path }) => path)
      .join(", ")}${rest}`;
  });
  return lines.length === 0
    ? []
    : [
        {
          title: `${counted(skipped.length, "file or folder was", "files or folders were")} skipped.`,
          lines,
        },
      ];
}

/** Those that need attention come first. */
export function exemptionList({ exemptions }: Result): List[] {
  if (exemptions.length === 0) return [];
  const lines = STATUSES.flatMap((status) => exemptions.filter((each) => each.status === status)).map(
    exemptionLine,
  );
  return [{ title: `The config has ${counted(exemptions.length, "exemption")}.`, lines }];
}

function exemptionLine({
  status,
  stacks,
  policy,
  resource,
  project,
  stack,
  expires,
  messageId,
}: ListedExemption): string {
  const place = (project ?? stack) === undefined ? "" : ` in ${project ?? "*"}/${stack ?? "*"}`;
  const message = messageId === undefined ? "" : ` (${messageId})`;
  const end = expires === undefined ? "" : `, last day ${expires}`;
  const use =
    status === "expired" || status === "unused"
      ? ""
      : stacks === null
        ? ". This audit cannot tell whether it is needed"
        : `, needed in ${counted(stacks, "stack")}`;
  return `${status === "used" && stacks === null ? "kept" : status}: ${policy}${message} for ${resource}${place}${end}${use}`;
}
