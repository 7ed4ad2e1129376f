import { createColors } from "picocolors";
import { listOf } from "../../core/text";
import { POLICY_NAMES } from "../package";
import { FROM } from "../positions";
import { printable, printableLines } from "../printable";
import { EXIT, exitCodeOf, type ReportedFinding, type Result, type StackResult } from "../result";
import { auditSummary, exemptionList, type List } from "./audit";
import { entriesOf, type Entry, fixesOf, lossText, nameText, placeText } from "./entries";
import {
  allFindings,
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
      ...entriesOf(stack.findings).map((entry) => entryLines(entry, colours, width)),
    ]),
    ...exemptionList(result).map(listLines),
    [
      colours.bold(verdict(verdictOf(result))),
      ...[...whatWasChecked(result), ...whereToReadMore(result)].flatMap((sentence) =>
        wrap(sentence, "", width),
      ),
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

function entryLines(entry: Entry, colours: Colours, width: number | undefined): string[] {
  const [first] = entry;
  const { position, excerpt, problem, exemption } = first;
  const standing = standingOf(first);
  const froms = new Set(entry.map(fromOf));
  const place = [position && placeText(position), froms.size === 1 && fromOf(first)]
    .filter(Boolean)
    .join(", ");
  const heading = [
    colours[COLOUR_OF[standing]](exemption?.kind === "accepted" ? "accepted" : standing),
    colours.bold(printable(policyOf(first))),
    colours.cyan(printable(place)),
  ];
  const prose = (text: string | undefined): string[] => (text === undefined ? [] : wrap(text, "  ", width));
  const isAlike = entry.every((each) => each.problem === problem);
  return [
    heading.slice(0, place === "" ? 2 : 3).join("  "),
    ...(excerpt === undefined ? [] : [colours.dim(`  ${position?.line} | ${printable(excerpt)}`)]),
    ...prose(isAlike ? problem : `${nameText(first.urn)}: ${problem}`),
    ...rowLines(entry, froms.size > 1, width),
    ...(exemption === null ? fixesOf(entry) : []).flatMap((fix) => [
      ...prose(`${labelOf(fix)}${fix.only ? `, for ${listOf(fix.only.map(nameText))}` : ""}: ${fix.text}`),
      // It is never wrapped, so that it can be pasted.
      ...printableLines(fix.code ?? "").flatMap((line) => (line === "" ? [] : colours.green(INDENT + line))),
    ]),
    ...[...new Set(entry.map((each) => each.note && `Note: ${each.note}`))].flatMap(prose),
    ...prose(waiverOf(first)).map(colours.dim),
  ];
}

/** One for each resource. A loss is told by its numbers, and any other problem in full if it is not the first one's. */
function rowLines(entry: Entry, showsFrom: boolean, width: number | undefined): string[] {
  const widest = entry.reduce((most, { urn }) => Math.max(most, Math.min(nameText(urn).length, 40)), 0);
  const shared = placesOf(entry[0]).filter((place) => entry.every((each) => placesOf(each).includes(place)));
  const rows = entry.flatMap((finding) => {
    const { urn, loss, problem } = finding;
    const cells = [
      nameText(urn).padEnd(widest),
      lossText(finding) ?? resourceOf(urn)?.type,
      showsFrom && fromOf(finding),
    ];
    const details = [
      ...(loss === null && problem !== entry[0].problem ? [problem] : []),
      ...placesOf(finding).filter((place) => !shared.includes(place)),
    ];
    return [
      INDENT + printable(cells.filter(Boolean).join("  ")),
      ...details.flatMap((each) => wrap(each, `${INDENT}  `, width)),
    ];
  });
  return [...rows, ...shared.flatMap((place) => wrap(place, "  ", width))];
}

function placesOf({ related }: ReportedFinding): string[] {
  return related.filter(({ label }) => label !== FROM).map((each) => `${placeText(each)}: ${each.label}.`);
}

function fromOf({ related }: ReportedFinding): string | undefined {
  const from = related.find(({ label }) => label === FROM);
  return from && `from ${placeText(from)}`;
}

function whereToReadMore(result: Result): string[] {
  const { policy } =
    allFindings(result).find(({ finding }) => POLICY_NAMES.includes(finding.policy))?.finding ?? {};
  return policy === undefined ? [] : [`For more on a policy, run: clusterguard explain ${policy}`];
}

/** Breaks between words only, so that a long path stays whole. */
function wrap(sentences: string, indent: string, width: number | undefined): string[] {
  if (width === undefined) return [indent + printable(sentences)];
  const room = Math.max(20, Math.min(width, WIDEST) - indent.length - 1);
  const lines = printable(sentences).match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.map((line) => indent + printable(line));
}
