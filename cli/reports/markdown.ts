import { counted, listOf, sentences, shorten } from "../../core/text";
import { printable, printableLines } from "../printable";
import type { ReportedFinding, Result, StackResult } from "../result";
import { auditSummary, exemptionList, type List } from "./audit";
import { entriesOf, type Entry, fixesOf, lossText, nameText, placeText } from "./entries";
import {
  labelOf,
  policyOf,
  resourceOf,
  stacksToShow,
  standingOf,
  totalOf,
  verdictOf,
  waiverOf,
  whatWasChecked,
} from "./outline";

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for the first and last lines. */
const ROOM = 60_000;
const LONGEST_NAME = 240;
const LONGEST_ERROR = 2000;
const LABELS = { blocks: "❌ **Blocks**", advises: "⚠️ **Advises**", exempt: "☑️ **Exempt**" };

/** A part of the report, and how many findings it shows. */
type Block = readonly [text: string, findings: number];

export function markdown(result: Result): string {
  const blocks = [
    ...auditSummary(result).flatMap(listBlocks),
    ...stacksToShow(result).flatMap((stack) => [
      ...stackBlocks(stack, result),
      ...entriesOf(stack.findings).flatMap(entryBlocks),
    ]),
    ...exemptionList(result).flatMap(listBlocks),
  ];
  let length = 0;
  const shown = blocks.filter(([text]) => (length += text.length + 2) <= ROOM);
  const leftOut = blocks.slice(shown.length).reduce((sum, [, findings]) => sum + findings, 0);
  return `${[
    `### clusterguard ${result.command}`,
    ...totalOf(result),
    `**${verdictOf(result)}**`,
    ...shown.map(([text]) => text),
    ...(shown.length < blocks.length
      ? [
          `The rest, with ${counted(leftOut, "finding")}, does not fit in a comment. The other reports have it.`,
        ]
      : []),
    prose(whatWasChecked(result).join(" ")),
  ].join("\n\n")}\n`;
}

function listBlocks({ title, lines }: List): Block[] {
  return [[title, 0], ...lines.map((line): Block => [`- ${prose(shorten(line, LONGEST_ERROR))}`, 0])];
}

function stackBlocks({ name, error }: StackResult, { command }: Result): Block[] {
  const heading: Block[] = command === "audit" ? [[`### Stack ${code(name)}`, 0]] : [];
  if (error === null) return heading;
  const reason = code(shorten(error.replace(/\s+/g, " "), LONGEST_ERROR));
  return [...heading, [`The ${command === "plan" ? "plan" : "stack"} could not be judged: ${reason}`, 0]];
}

function entryBlocks(entry: Entry): Block[] {
  const [first] = entry;
  const { position, problem, note, exemption } = first;
  const label = exemption?.kind === "accepted" ? "☑️ **Accepted**" : LABELS[standingOf(first)];
  const place = position === null ? "" : ` at ${code(placeText(position))}`;
  const isAlike = entry.every((each) => each.problem === problem && each.note === note);
  const words = sentences(isAlike && sentences(problem, note), waiverOf(first));
  return [
    [`#### ${label} ${code(policyOf(first))}${place}${words && `\n\n${prose(words)}`}`, 0],
    ...entry.map((finding): Block => [row(finding, isAlike), 1]),
    ...(exemption === null ? fixesOf(entry) : []).map((fix): Block => {
      const only = fix.only ? `, for ${listOf(fix.only.map((urn) => code(nameText(urn))))}` : "";
      return [`${labelOf(fix)}${only}: ${prose(fix.text)}${fix.code === null ? "" : fenced(fix.code)}`, 0];
    }),
  ];
}

function row(finding: ReportedFinding, isAlike: boolean): string {
  const resource = resourceOf(finding.urn);
  const subject =
    resource === undefined
      ? "The stack"
      : `${code(shorten(resource.name, LONGEST_NAME))} (${code(resource.type)})`;
  const words = isAlike ? lossText(finding, "to") : sentences(finding.problem, finding.note);
  return `- ${subject}${words === undefined ? "" : `: ${prose(words)}`}`;
}

/** It keeps its lines, so that it can be pasted. */
function fenced(text: string): string {
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return ["\n", fence, ...printableLines(text), fence].join("\n");
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}

/** GitHub makes links and mentions even of escaped text, but of nothing in a code span. */
function code(text: string): string {
  const content = printable(text);
  const longestRun = longestTicks(content);
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 || content === "" ? " " : "";
  return fence + padding + content + padding + fence;
}

const PLAIN_WORD = /^(?!.*(www\.|gh-\d))[\p{L}\p{N}.,;'"()%/=?…-]*:?$/iu;
/** A span that the message has marked as code, or else one word. Punctuation at the end is set apart. */
const WORD = /(?:`([^`]+)`|(\S+?))([.,;:]?)(?= |$)/g;

/** A message holds the user's names. So each word that could be markup, a link or a mention is set as code. */
function prose(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(WORD, (whole, span: string | undefined, word: string, end: string) =>
      span === undefined && PLAIN_WORD.test(whole) ? whole : code(span ?? word) + end,
    );
}
