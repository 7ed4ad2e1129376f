import { UNKNOWN } from "../../../testing";
import { plausible, range, unchecked } from "../../support/findings";
import { cloudFormation } from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

const template = (templateBody) => cloudFormation({ templateBody });
const yaml = (properties, rest = "") => `Resources:
  Group:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties:
${properties.replace(/^/gm, "      ")}
${rest.replace(/^/gm, "    ")}
`;
const FAULTY = yaml('MinSize: "1"\nMaxSize: 3 # cap\nDesiredCapacity: 4');
const rolling = (max, inService) =>
  template(
    yaml(
      `MinSize: 0\nMaxSize: ${max}`,
      `UpdatePolicy:\n  AutoScalingRollingUpdate:\n    MinInstancesInService: '${inService}'`,
    ),
  );

describe("CloudFormation templates", () => {
  const tooMany = range("aboveMaximum", {
    desired: "templateBody.Resources.Group.Properties.DesiredCapacity = 4",
    max: "templateBody.Resources.Group.Properties.MaxSize = 3",
    pool: "Auto Scaling",
  }).says(
    "templateBody.Resources.Group.Properties.DesiredCapacity is 4, but templateBody.Resources.Group.Properties.MaxSize is 3. Auto Scaling refuses a size above the maximum. Leave templateBody.Resources.Group.Properties.DesiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or raise the maximum. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
  );
  const json = {
    Resources: {
      Group: {
        Type: "AWS::AutoScaling::AutoScalingGroup",
        Properties: { MinSize: "1", MaxSize: "3", DesiredCapacity: "4" },
      },
    },
  };
  const FORMS = {
    YAML: FAULTY,
    "YAML with CRLF": FAULTY.replaceAll("\n", "\r\n"),
    "YAML with CR": FAULTY.replaceAll("\n", "\r"),
    "YAML with a byte order mark": `\uFEFF${FAULTY}`,
    "indented YAML": `\n${FAULTY.replace(/^/gm, "                ")}`,
    "YAML with a repeated key": `Description: a\nDescription: b\n${FAULTY}`,
    "YAML with intrinsics": `${FAULTY}Outputs:\n  A: !Ref Group\n  B: !Join [a, [b]]\n  C: !Transform { Name: x }`,
    "YAML with tags that are not YAML": yaml(
      "Tags:\n\n- Key: a\n  Value: b: c: [\n- Key: d\nMaxSize: 3\nDesiredCapacity: 4",
    ).replaceAll("\n", "\r\n"),
    JSON: JSON.stringify(json),
    "JSON with tabs and CRLF": JSON.stringify(json, undefined, "\t").replaceAll("\n", "\r\n"),
    "a template of exactly 1 MiB": FAULTY.padEnd(1024 * 1024, "\n"),
  };
  for (const [form, text] of Object.entries(FORMS)) finds(`a group in ${form}`, template(text), tooMany);

  passes("valid sizes", template(yaml("MinSize: 1\nMaxSize: 3\nDesiredCapacity: 3")));
  passes(
    "a size from a parameter",
    template(yaml("MinSize: { Ref: Min }\nMaxSize: !Ref 1\nDesiredCapacity: 4")),
  );
  passes(
    "the same keys on another type",
    template(
      `${yaml("MinSize: 1")}  Other:\n    Type: Custom::X\n    Properties: { MinSize: 3, MaxSize: 1 }`,
    ),
  );
  passes(
    "an entry that ignores the parameter behind a size",
    cloudFormation(
      { templateBody: yaml("MinSize: 1\nMaxSize: 5\nDesiredCapacity: !Ref DesiredCapacity") },
      { ignoreChanges: ["parameters.DesiredCapacity"] },
    ),
  );
  passes("a broken template without a group", template("{{{"));
  passes("a template at a URL", cloudFormation({ templateUrl: "https://templates.example.test/a" }));
  passes("an unknown template", template(UNKNOWN));
  finds(
    "a group with a Condition as a doubt",
    template(yaml("MinSize: 4\nMaxSize: 3", "Condition: IsBig")),
    plausible("boundsSwapped", {
      min: "templateBody.Resources.Group.Properties.MinSize = 4",
      max: "templateBody.Resources.Group.Properties.MaxSize = 3",
      pool: "Auto Scaling",
    }).says(
      "templateBody.Resources.Group.Properties.MinSize is 4, but templateBody.Resources.Group.Properties.MaxSize is 3. Auto Scaling refuses a minimum above the maximum. It fails only if its Condition holds. Raise the maximum. Or lower the minimum.",
    ),
  );
  finds(
    "an EKS node group",
    template(
      "Resources:\n  N:\n    Type: AWS::EKS::Nodegroup\n    Properties:\n      ScalingConfig: { MinSize: -1, DesiredSize: 3, MaxSize: 2 }",
    ),
    range("outOfRange", {
      size: "templateBody.Resources.N.Properties.ScalingConfig.MinSize = -1",
      role: "min",
      needed: "at least 0",
      pool: "EKS",
    }).says(
      "templateBody.Resources.N.Properties.ScalingConfig.MinSize is -1. EKS needs at least 0. Set templateBody.Resources.N.Properties.ScalingConfig.MinSize to at least 0. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
    ),
    range("aboveMaximum", {
      desired: "templateBody.Resources.N.Properties.ScalingConfig.DesiredSize = 3",
      max: "templateBody.Resources.N.Properties.ScalingConfig.MaxSize = 2",
      pool: "EKS",
    }).says(
      "templateBody.Resources.N.Properties.ScalingConfig.DesiredSize is 3, but templateBody.Resources.N.Properties.ScalingConfig.MaxSize is 2. EKS refuses a size above the maximum. Raise the maximum. Or set templateBody.Resources.N.Properties.ScalingConfig.DesiredSize to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
    ),
  );
  finds(
    "a group that cannot be parsed",
    template(`${FAULTY}\n]`),
    unchecked("templateUnreadable").says(
      "templateBody names a group, but is not YAML or JSON with Resources, so its sizes were not checked. If you have checked it yourself, exempt the resource.",
    ),
  );
  finds(
    "a template past the limit",
    template(FAULTY.padEnd(1024 * 1024 + 1, "\n")),
    unchecked("templateTooLarge").says(
      "templateBody is larger than 1 MiB, so the sizes of its groups were not checked. If you have checked it yourself, exempt the resource.",
    ),
  );
  finds(
    "eks's default in its template",
    [
      ofType("eks:index:NodeGroup")({ maxSize: 5 }),
      cloudFormation(
        { templateBody: yaml("MaxSize: 1\nDesiredCapacity: 2") },
        { name: "subject-nodes", parent: "subject" },
      ),
    ],
    range(
      "aboveMaximum",
      {
        desired:
          "templateBody.Resources.Group.Properties.DesiredCapacity = 2 (the default of @pulumi/eks, unless the program sets it)",
        max: "templateBody.Resources.Group.Properties.MaxSize = 1",
        pool: "Auto Scaling",
      },
      "subject-nodes",
    ).says(
      "templateBody.Resources.Group.Properties.DesiredCapacity is 2 (the default of @pulumi/eks, unless the program sets it), but templateBody.Resources.Group.Properties.MaxSize is 1. Raise the maximum. Or set templateBody.Resources.Group.Properties.DesiredCapacity to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown. Auto Scaling refuses a size above the maximum.",
    ),
  );
  passes("a rolling update with room", rolling(2, 1));
  passes("a parked group that keeps nothing in service", rolling(0, 0));
  finds(
    "a rolling update without room",
    rolling(1, 1),
    plausible("noRoomToRoll", {
      inService:
        "templateBody.Resources.Group.UpdatePolicy.AutoScalingRollingUpdate.MinInstancesInService = 1",
      max: "templateBody.Resources.Group.Properties.MaxSize = 1",
      pool: "Auto Scaling",
    }).says(
      "templateBody.Resources.Group.UpdatePolicy.AutoScalingRollingUpdate.MinInstancesInService is 1, and templateBody.Resources.Group.Properties.MaxSize is 1. Set templateBody.Resources.Group.Properties.MaxSize to at least 2. CloudFormation refuses a rolling update that has no room to replace an instance.",
    ),
  );
});
