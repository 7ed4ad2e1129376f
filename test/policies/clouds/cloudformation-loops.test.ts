import assert from "node:assert/strict";
import { unchecked } from "../../support/findings";
import { cloudFormation } from "../../support/resources";
import { finds, findingsOf, passes } from "../../support/table";
import { forEach, group, templateOf } from "../../support/templates";

const stack = (resources, more?) => cloudFormation({ templateBody: templateOf(resources, more) });
const twoGroups = (properties, more?) => forEach("Id", ["A", "B"], { "Nodes${Id}": group(properties, more) });
const SWAPPED = { MinSize: "5", MaxSize: "2" };
const notWorkedOut = (path) => unchecked("unknownInLoop", { paths: [`templateBody.Resources.${path}`] });

/** A test that a loop is judged as the resources that it makes are, when they are written out. */
function unrolls(title, looped, writtenOut, count) {
  it(`judges ${title}`, async () => {
    const expected = await findingsOf(stack(writtenOut));
    assert.equal(expected.length, count);
    assert.deepEqual(await findingsOf(looped), expected);
  });
}

describe("Fn::ForEach", () => {
  unrolls("each group", stack(twoGroups(SWAPPED)), { NodesA: group(SWAPPED), NodesB: group(SWAPPED) }, 2);
  passes(
    "valid sizes",
    stack(twoGroups({ MinSize: 2, MaxSize: 5, DesiredCapacity: { Ref: "AWS::NoValue" } })),
  );
  passes("an empty list", stack(forEach("Id", [], { "Nodes${Id}": group(SWAPPED) })));
  passes(
    "a loop of other things beside a group with a parameter",
    stack({
      ...forEach("Id", { Ref: "Ids" }, { "Topic${Id}": { Type: "AWS::SNS::Topic" } }),
      Nodes: group({ MinSize: { Ref: "Min" }, MaxSize: 2 }),
    }),
  );
  unrolls(
    "a Condition",
    stack(twoGroups(SWAPPED, { Condition: "Big" })),
    { NodesA: group(SWAPPED, { Condition: "Big" }), NodesB: group(SWAPPED, { Condition: "Big" }) },
    2,
  );
  unrolls(
    "nested loops, and a group beside them",
    stack({
      Plain: group(SWAPPED),
      ...forEach("Zone", ["eu-1"], forEach("Id", ["A"], { "N&{Zone}${Id}": group(SWAPPED) })),
    }),
    { Plain: group(SWAPPED), Neu1A: group(SWAPPED) },
    2,
  );
  unrolls(
    "the group of a list that is a parameter, once",
    stack(forEach("Id", { Ref: "Ids" }, { "Nodes${Id}": group(SWAPPED) })),
    { Nodes$Id: group(SWAPPED) },
    1,
  );
  unrolls(
    "sizes that a loop among the properties makes",
    stack(forEach("Id", ["A"], { "N${Id}": group(forEach("End", ["Min", "Max"], { "${End}Size": -1 })) })),
    { NA: group({ MinSize: -1, MaxSize: -1 }) },
    2,
  );

  const managed = (ScalingConfig) => ({ Type: "AWS::EKS::Nodegroup", Properties: { ScalingConfig } });
  const YAML = `Transform: AWS::LanguageExtensions
Mappings:
  Sizes: { "1": { Max: 4 }, "5": { Max: 4 } }
Resources:
  Fn::ForEach::Groups:
    - Size
    - [1, "5"]
    - Nodes\${Size}:
        Type: AWS::EKS::Nodegroup
        Properties:
          ScalingConfig:
            MinSize: !Ref Size
            DesiredSize: !Sub "\${Size}"
            MaxSize: !FindInMap [Sizes, !Ref Size, Max]
`;
  unrolls(
    "YAML whose sizes come from the item and a mapping",
    cloudFormation({ templateBody: YAML }),
    { Nodes5: managed({ MinSize: 5, DesiredSize: 5, MaxSize: 4 }) },
    1,
  );

  const one = (resource) => stack(forEach("Id", ["A"], { "N${Id}": resource }));
  for (const [name, MaxSize] of Object.entries({
    "a parameter": { Ref: "Max" },
    "a mapping that lacks it": { "Fn::FindInMap": ["Sizes", { Ref: "Id" }, "constructor"] },
    "a condition": { "Fn::If": ["Big", 9, 1] },
    "text with a parameter in it": { "Fn::Sub": "${Max}" },
  }))
    finds(
      `a size from ${name}`,
      one(group({ MinSize: 5, MaxSize })),
      unchecked("unknownInLoop", { paths: ["templateBody.Resources.NA.Properties.MaxSize"] }).says(
        "templateBody.Resources.NA.Properties.MaxSize, in an Fn::ForEach, cannot be worked out from the template, and went unchecked. If you have checked it yourself, exempt the resource.",
      ),
    );
  finds(
    "sizes that are chosen as a whole",
    one(managed({ "Fn::If": ["Big", {}, {}] })),
    notWorkedOut("NA.Properties.ScalingConfig"),
  );
  finds(
    "a type that is not written out",
    one({ Type: { "Fn::If": ["Big", group({}).Type, "Other"] } }),
    notWorkedOut("NA.Type"),
  );
  finds(
    "a loop without its list",
    stack({ "Fn::ForEach::Groups": ["Id", { "N${Id}": group(SWAPPED) }] }),
    unchecked("malformedLoop").says(
      "templateBody has an Fn::ForEach that is not an identifier, a list and a fragment, so what it makes was not checked. If you have checked it yourself, exempt the resource.",
    ),
  );

  const tooMuch = unchecked("loopsTooLarge").says(
    "The Fn::ForEach loops of templateBody make too much to read, so their groups were not checked. If you have checked it yourself, exempt the resource.",
  );
  const digits = [..."0123456789"];
  finds(
    "loops that make a billion groups (slow)",
    stack(
      [..."ABCDEFGHI"].reduce<object>((inner, name) => forEach(name, digits, inner), { N: group(SWAPPED) }),
    ),
    tooMuch,
  );
  finds(
    "a loop that holds itself",
    cloudFormation({
      templateBody: `# ${group({}).Type}\nResources: &all\n  Fn::ForEach::A: [Id, [A], *all]`,
    }),
    tooMuch,
  );
});
