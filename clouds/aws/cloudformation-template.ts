import type * as Yaml from "js-yaml";
import { type GapMaker, makeGap } from "../../core/gaps";
import { listOf } from "../../core/text";

export const CLOUDFORMATION_STACK = "aws:cloudformation/stack:Stack";
export const AUTO_SCALING_GROUP = "AWS::AutoScaling::AutoScalingGroup";
export const EKS_NODE_GROUP = "AWS::EKS::Nodegroup";

/** CloudFormation's own limit is 1 MB. */
export const LARGEST_TEMPLATE = 1024 * 1024;

export const templateGaps = {
  templateTooLarge: () => "templateBody is larger than 1 MiB, so the sizes of its groups were not checked.",
  templateUnreadable: () =>
    "templateBody names a group, but is not YAML or JSON with Resources, so its sizes were not checked.",
  loopsTooLarge: () =>
    "The Fn::ForEach loops of templateBody make too much to read, so their groups were not checked.",
  malformedLoop: () =>
    "templateBody has an Fn::ForEach that is not an identifier, a list and a fragment, so what it makes was not checked.",
  unknownInLoop: ({ paths }: { paths: readonly string[] }) =>
    `${listOf(paths)}, in an Fn::ForEach, cannot be worked out from the template, and went unchecked.`,
};

export const templateGap: GapMaker<typeof templateGaps> = makeGap;

export function namesGroup(template: string): boolean {
  return template.includes(AUTO_SCALING_GROUP) || template.includes(EKS_NODE_GROUP);
}

let parseYaml: ((text: string) => unknown) | undefined;

/** A template in YAML or JSON as plain data, with intrinsic functions in their long form. Undefined if unreadable. */
export function parseTemplate(text: string): unknown {
  parseYaml ??= loadParser();
  // eks writes tag values unquoted, which is not always YAML. The sizes are elsewhere.
  for (const attempt of [() => text, () => withoutTags(text)]) {
    try {
      return parseYaml(attempt());
    } catch {
      continue;
    }
  }
  return undefined;
}

function loadParser(): (text: string) => unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most stacks have no template
  const yaml = require("js-yaml") as typeof Yaml;
  const intrinsics = (["scalar", "sequence", "mapping"] as const).map(
    (kind) => new yaml.Type("!", { kind, multi: true, construct: longForm }),
  );
  const schema = yaml.DEFAULT_SCHEMA.extend(intrinsics);
  return (text) => yaml.load(text, { schema, json: true });
}

function longForm(argument: unknown, tag = ""): object {
  return { [tag === "!Ref" ? "Ref" : `Fn::${tag.slice(1)}`]: argument };
}

function withoutTags(text: string): string {
  let tagsIndent = Infinity;
  return text
    .split(/\r\n|\r|\n/)
    .filter((line) => {
      const indent = line.search(/\S/);
      if (indent < 0 || indent > tagsIndent || (indent === tagsIndent && line[indent] === "-")) return false;
      tagsIndent = line.startsWith("Tags:", indent) ? indent : Infinity;
      return tagsIndent === Infinity;
    })
    .join("\n");
}
