import { nameOf } from "../../core/urn";
import { shownPath } from "../files";
import { printableJson } from "../printable";
import type { Result } from "../result";
import { github } from "./github";
import { markdown } from "./markdown";
import { sarif } from "./sarif";
import { type Screen, text } from "./text";

export const FORMAT_NAMES = ["text", "json", "markdown", "sarif", "github"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const FORMATS: Record<FormatName, (result: Result, screen?: Screen) => string> = {
  text,
  json: (result) => printableJson(result.command === "plan" ? withAddresses(result) : result),
  markdown: (result) => markdown(toPost(result)),
  sarif: (result) => sarif(toPost(result)),
  github: (result) => github(toPost(result)),
};

/** These formats are posted where anyone may read them, and a path from outside may name someone's home folder. */
function toPost(result: Result): Result {
  const stacks = result.stacks.map((stack) => {
    const { source, name, error } = stack;
    const config = stack.config && shownPath(stack.config);
    if (source === null) return { ...stack, config };
    const shown = shownPath(source);
    return {
      ...stack,
      config,
      source: shown,
      name: name === source ? shown : name,
      error: error && error.replaceAll(source, shown),
    };
  });
  return {
    ...result,
    stacks,
    skipped: result.skipped?.map(({ path, reason }) => ({ path: shownPath(path), reason })),
  };
}

/** The URNs of a plan are only clusterguard's way to tell its resources apart. */
function withAddresses(result: Result): object {
  const stacks = result.stacks.map((stack) => ({
    ...stack,
    losses: stack.losses?.map((loss) => ({ ...loss, urn: null, address: nameOf(loss.urn) })),
    findings: stack.findings.map((finding) => ({ ...finding, urn: null })),
  }));
  return { ...result, stacks };
}
