import assert from "node:assert/strict";
import { problemIn } from "../../core/finding";
import { ITS } from "../../core/fix";
import { snippetOf } from "../../core/snippets";
import { keyIn, respelled } from "../../core/spelling";

const URN = "urn:pulumi:prod::shop::acme:index:Pools$aws:eks/nodeGroup:NodeGroup::it's here";

const textIn = (language, text) => respelled(text, (key) => keyIn(language, key));

describe("the code of a fix", () => {
  const CODES = [
    { set: [{ path: "scalingConfig.maxSize", value: 8 }] },
    { set: [{ path: "deletionProtection", value: false }] },
    { options: { ignoreChanges: ["scalingConfig.desiredSize"] } },
    { options: { aliases: ["urn:a"] } },
    { options: { protect: true as const } },
  ];
  const EXPECTED = {
    typescript: [
      "maxSize: 8, // in scalingConfig",
      "deletionProtection: false,",
      '{ ignoreChanges: ["scalingConfig.desiredSize"] }',
      '{ aliases: ["urn:a"] }',
      "{ protect: true }",
    ],
    python: [
      '"max_size": 8, # in scaling_config',
      "deletion_protection=False,",
      'opts=pulumi.ResourceOptions(ignore_changes=["scalingConfig.desiredSize"])',
      'opts=pulumi.ResourceOptions(aliases=["urn:a"])',
      "opts=pulumi.ResourceOptions(protect=True)",
    ],
    go: [
      "MaxSize: pulumi.Int(8), // in ScalingConfig",
      "DeletionProtection: pulumi.Bool(false),",
      'pulumi.IgnoreChanges([]string{"scalingConfig.desiredSize"})',
      'pulumi.Aliases([]pulumi.Alias{{URN: pulumi.URN("urn:a")}})',
      "pulumi.Protect(true)",
    ],
    csharp: [
      "MaxSize = 8, // in ScalingConfig",
      "DeletionProtection = false,",
      'new CustomResourceOptions { IgnoreChanges = { "scalingConfig.desiredSize" } }',
      'new CustomResourceOptions { Aliases = { new Alias { Urn = "urn:a" } } }',
      "new CustomResourceOptions { Protect = true }",
    ],
    yaml: [
      "maxSize: 8 # in scalingConfig",
      "deletionProtection: false",
      'options: { ignoreChanges: ["scalingConfig.desiredSize"] }',
      'options: { aliases: ["urn:a"] }',
      "options: { protect: true }",
    ],
    other: CODES.map(() => undefined),
  };
  for (const [language, expected] of Object.entries(EXPECTED))
    it(`is given in ${language}`, () =>
      assert.deepEqual(
        CODES.map((code) => snippetOf(code, language as never, URN)),
        expected,
      ));

  it("quotes a command for a shell", () =>
    assert.equal(
      snippetOf({ command: ["x", ITS.stack, ITS.name, ITS.urn] }, "other", URN),
      "x prod 'it'\\''s here' 'urn:pulumi:prod::shop::acme:index:Pools$aws:eks/nodeGroup:NodeGroup::it'\\''s here'",
    ));

  it("is left out for a path into a template", () =>
    assert.equal(
      snippetOf({ set: [{ path: "templateBody.Resources.A.MaxSize", value: 1 }] }, "python", URN),
      undefined,
    ));
});

describe("the property names of a message", () => {
  const TEXT =
    'pools[0].nodeCount is 2 vCPUs. Add "a.minSize" to ignoreChanges on eks.Cluster (@pulumi/eks 3.0.0), values.autoDiscovery and templateBody.Resources.MaxSize.';
  const spelled = (...words) =>
    `${words[0]} is 2 vCPUs. Add "a.minSize" to ${words[1]} on eks.Cluster (@pulumi/eks 3.0.0), values.autoDiscovery and ${words[2]}.Resources.MaxSize.`;
  it("are those of the language, and what is quoted or free-form stays", () =>
    assert.deepEqual(
      (["typescript", "python", "go"] as const).map((language) => textIn(language, TEXT)),
      [
        TEXT,
        spelled("pools[0].node_count", "ignore_changes", "template_body"),
        spelled("Pools[0].NodeCount", "IgnoreChanges", "TemplateBody"),
      ],
    ));
});

describe("the problem of a finding", () => {
  const long = `${"word ".repeat(38)}ends.`;
  it("is the sentences that fit, and a quote ends none", () =>
    assert.deepEqual(problemIn(`It is 1. It has "a. b" ${long} More.`), {
      problem: "It is 1.",
      note: `It has "a. b" ${long} More.`,
    }));
  it("is cut where the first does not, which is then given in full", () => {
    const { problem, note } = problemIn(`And one ${long}`);
    assert.deepEqual([problem.length, note], [200, `And one ${long}`]);
  });
});
