import { createColors } from "picocolors";
import { printable, printableLines } from "../printable";
import { EXIT, exitCodeOf, type ReportedFinding, type Result, type StackResult } from "../result";
import { auditSummary, exemptionList, type List } from "./audit";
import {
  byResource,
  policyOf,
  type ResourceFindings,
  resourceOf,
  stacksToShow,
  standingOf,
  totalOf,
  verdictOf,
  waiverOf,
  whatWasChecked,
} from "./outline";

/** What a terminal allows. A file or a pipe gets no colour, and each message on one line. */
export interface Screen {
  readonly hasColour?: boolean;
  readonly width?: number;
}

type Colours = ReturnType<typeof createColors>;

const COLOUR_OF = { blocks: "red", advises: "yellow", exempt: "dim" } as const;
const INDENT = "    ";
const WIDEST = 110;

export function text(result: Result, { hasColour = false, width }: Screen = {}): string {
  const colours = createColors(hasColour);
  const verdict = exitCodeOf(result) === EXIT.passed ? colours.green : colours.red;
  const listLines = ({ title, lines }: List): string[] => [
    colours.bold(title),
    ...lines.flatMap((line) => wrap(line, INDENT, width)),
  ];
  const paragraphs = [
    ...totalOf(result).map((total) => wrap(total, "", width).map(colours.bold)),
    ...auditSummary(result).map(listLines),
    ...stacksToShow(result).flatMap((stack) => [
      ...(result.command === "audit" ? [stackLines(stack, colours)] : []),
      ...byResource(stack.findings).map((group) => resourceLines(group, colours, width)),
    ]),
    ...exemptionList(result).map(listLines),
    [
      colours.bold(verdict(verdictOf(result))),
      ...whatWasChecked(result).flatMap((sentence) => wrap(sentence, "", width)),
    ],
  ];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/** A preview has one stack, and its error is on standard error. */
function stackLines({ name, source, error }: StackResult, colours: Colours): string[] {
  const from = source === null || source === name ? "" : colours.dim(`  ${printable(source)}`);
  const reason = error === null ? [] : printableLines(error).map((line) => INDENT + line);
  return [
    colours.bold(colours.underline(`Stack ${printable(name)}`)) + from,
    ...(error === null ? [] : [`  ${colours.red("could not be judged")}`, ...reason]),
  ];
}

function resourceLines(group: ResourceFindings, colours: Colours, width: number | undefined): string[] {
  const { name, type } = resourceOf(group.urn) ?? { name: "The stack" };
  const place = group.position && `${group.position.file}:${group.position.line}`;
  const heading = [
    colours.bold(printable(name)),
    type && colours.dim(printable(type)),
    place && colours.cyan(printable(place)),
  ];
  return [
    heading.filter(Boolean).join("  "),
    ...group.findings.flatMap((finding) => findingLines(finding, colours, width)),
  ];
}

function findingLines(finding: ReportedFinding, colours: Colours, width: number | undefined): string[] {
  const standing = standingOf(finding);
  const label = finding.exemption?.kind === "accepted" ? "accepted" : standing;
  const waiver = waiverOf(finding);
  return [
    `  ${colours[COLOUR_OF[standing]](label)}  ${printable(policyOf(finding))}`,
    ...wrap(finding.message, INDENT, width),
    ...(waiver === undefined ? [] : wrap(waiver, INDENT, width).map(colours.dim)),
  ];
}

/** Breaks between words only, so that a long path stays whole. */
function wrap(sentences: string, indent: string, width: number | undefined): string[] {
  if (width === undefined) return [indent + printable(sentences)];
  const room = Math.max(20, Math.min(width, WIDEST) - indent.length - 1);
  const lines = printable(sentences).match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.map((line) => indent + printable(line));
}
