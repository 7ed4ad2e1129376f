import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { Validator } from "@cfworker/json-schema";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { FORMAT_NAMES, FORMATS } from "../../cli/reports";
import { exitCodeOf } from "../../cli/result";
import { read } from "../support/docs";
import { finding, result, stack, urnOf } from "../support/results";

const at = (line) => ({ file: "infra/index.ts", line });
const FINDINGS = [
  finding("legacy", {
    position: at(3),
    exemption: { kind: "exemption", resource: "leg*", reason: "It goes soon.", expires: "2027-01-31" },
  }),
  finding("shop-dev", {
    urn: urnOf("shop-dev", "pulumi:pulumi:Stack"),
    policy: "has-owner",
    messageId: null,
    pack: "acme@2.0.0",
    level: "advisory",
    message: "It has no owner.",
  }),
  finding("api", {
    policy: "node-pool-kept",
    level: "advisory",
    message: "It is replaced.",
    position: at(7),
  }),
  finding("api", { position: at(7) }),
];
const PREVIEW = result("preview", stack(FINDINGS, { notes: ["Judged as a plain `pulumi up`."] }));
const NOTHING = { resources: 0, nodePools: 0, serializedCode: 0 };
const FAILED = result("preview", stack([], { error: "error: no stack\nSelect one.", checked: NOTHING }));
const CHECKED = "Checked 1,200 resources in shop/dev, with 3 node pools and 1 piece of serialized code.";
const VERDICT = "Blocked: 1 finding blocks, 2 findings advise and 1 finding is exempt.";

const lines = (...each) => `${each.join("\n")}\n`;
const validator = new Validator(structuredClone(schema) as object, "4", false);
const runOf = (of) => JSON.parse(FORMATS.sarif(of)).runs[0];

describe("the exit code", () => {
  it("is 0 if nothing blocks, 1 if something does, and 2 after any error", () => {
    const passing = result("preview", stack(FINDINGS.slice(0, 3)));
    const both = result("audit", ...PREVIEW.stacks, ...FAILED.stacks);
    assert.deepEqual([passing, PREVIEW, FAILED, both].map(exitCodeOf), [0, 1, 2, 2]);
  });
});

describe("the text report", () => {
  it("shows what blocks first, and ends with what was checked", () => {
    assert.equal(
      FORMATS.text(PREVIEW),
      lines(
        "blocks  node-pool-size-range  infra/index.ts:7",
        "  It is too large.",
        "    api  aws:eks/nodeGroup:NodeGroup",
        "",
        "advises  has-owner (acme@2.0.0)",
        "  It has no owner.",
        "    The stack",
        "",
        "advises  node-pool-kept  infra/index.ts:7",
        "  It is replaced.",
        "    api  aws:eks/nodeGroup:NodeGroup",
        "",
        "exempt  node-pool-size-range  infra/index.ts:3",
        "  It is too large.",
        "    legacy  aws:eks/nodeGroup:NodeGroup",
        "  Exempt until 2027-01-31: It goes soon.",
        "",
        VERDICT,
        "Judged as a plain `pulumi up`.",
        CHECKED,
        "For more on a policy, run: clusterguard explain node-pool-size-range",
      ),
    );
  });

  it("gives a row its own problem and fix where they differ, and names the config", () => {
    const sized = (name, size) =>
      finding(name, {
        message: `It is ${size}.`,
        fixes: [{ id: "set", text: `Set ${size - 1}.`, code: null, safety: "loses-nodes" }],
      });
    const text = FORMATS.text(
      result("preview", stack([sized("a", 5), sized("b", 9)], { config: "../clusterguard.json" })),
    );
    const rows = [
      "  a: It is 5.",
      "    a  aws:eks/nodeGroup:NodeGroup",
      "    b  aws:eks/nodeGroup:NodeGroup",
      "      It is 9.",
    ];
    assert.ok(
      text.includes(
        lines(...rows, "  Fix (can end nodes), for a: Set 4.", "  Fix (can end nodes), for b: Set 8."),
      ),
      text,
    );
    assert.match(text, /^The config is \.\.\/clusterguard\.json\.$/m);
  });

  it("has the same words in colour", () => {
    const coloured = FORMATS.text(PREVIEW, { hasColour: true });
    assert.ok(coloured.includes("\x1b[31mblocks"));
    assert.equal(stripVTControlCharacters(coloured), FORMATS.text(PREVIEW));
  });

  it("wraps a message to the terminal, and keeps a long path whole", () => {
    const path = `/home/${"a".repeat(40)}`;
    const message = `The dynamic provider holds the path ${path} in its code.`;
    const text = FORMATS.text(result("preview", stack([finding("api", { message })])), { width: 32 });
    assert.ok(
      text.includes(lines("  The dynamic provider holds", "  the path", `  ${path}`, "  in its code.")),
    );
  });

  it("never calls a failed run clean", () => {
    assert.equal(
      FORMATS.text(FAILED),
      lines("Incomplete: 1 stack could not be judged.", "Nothing was checked."),
    );
  });
});

describe("the markdown report", () => {
  it("gives the verdict first", () => {
    assert.equal(
      FORMATS.markdown(PREVIEW).replaceAll("\n\n", "\n"),
      lines(
        "### clusterguard preview",
        `**${VERDICT}**`,
        "#### ❌ **Blocks** `node-pool-size-range` at `infra/index.ts:7`",
        "It is too large.",
        "- `api` (`aws:eks/nodeGroup:NodeGroup`)",
        "#### ⚠️ **Advises** `has-owner (acme@2.0.0)`",
        "It has no owner.",
        "- The stack",
        "#### ⚠️ **Advises** `node-pool-kept` at `infra/index.ts:7`",
        "It is replaced.",
        "- `api` (`aws:eks/nodeGroup:NodeGroup`)",
        "#### ☑️ **Exempt** `node-pool-size-range` at `infra/index.ts:3`",
        "It is too large. Exempt until 2027-01-31: It goes soon.",
        "- `legacy` (`aws:eks/nodeGroup:NodeGroup`)",
        `Judged as a plain \`pulumi up\`. ${CHECKED}`,
      ),
    );
  });

  it("gives the error of a run that failed", () => {
    assert.match(FORMATS.markdown(FAILED), /^The stack could not be judged: `error: no stack Select one.`$/m);
  });

  it("fits in a comment, keeps what blocks, and counts what it leaves out", () => {
    const many = Array.from({ length: 3000 }, (_, index) => finding(`pool-${index}`, { level: "advisory" }));
    const text = FORMATS.markdown(result("preview", stack([...many, finding("last")])));
    const leftOut = Number(/with ([\d,]+) findings, does not fit/.exec(text)[1].replace(",", ""));
    assert.ok(text.length < 65_536 && text.includes("`last`"));
    assert.equal(text.match(/^- /gm).length + leftOut, 3001);
  });
});

describe("the github report", () => {
  it("has a workflow command for each finding, on Pulumi.yaml where there is no position", () => {
    assert.equal(
      FORMATS.github(PREVIEW),
      lines(
        '::error file=infra/index.ts,line=7,title=node-pool-size-range::"api" in the stack shop/dev: It is too large.',
        "::warning file=infra/Pulumi.yaml,line=1,title=has-owner (acme@2.0.0)::The stack shop/dev: It has no owner.",
        '::warning file=infra/index.ts,line=7,title=node-pool-kept::"api" in the stack shop/dev: It is replaced.',
        '::notice file=infra/index.ts,line=3,title=node-pool-size-range::"legacy" in the stack shop/dev: It is too large. Exempt until 2027-01-31: It goes soon.',
        VERDICT,
        "Judged as a plain `pulumi up`.",
        CHECKED,
      ),
    );
  });

  it("escapes what the runner would split or decode", () => {
    const odd = finding("a", { message: "100%0A", position: { file: "a,b:c%.ts", line: 1 } });
    assert.match(
      FORMATS.github(result("preview", stack([odd]))),
      /^::error file=a%2Cb%3Ac%25\.ts,.* 100%250A$/m,
    );
    assert.match(
      FORMATS.github(FAILED),
      /^::error title=shop\/dev could not be judged::error: no stack%0ASelect one\.$/m,
    );
  });
});

describe("the SARIF report", () => {
  const fingerprints = (...findings) =>
    runOf(result("preview", stack(findings))).results.map(
      (each) => each.partialFingerprints["clusterguardFinding/v1"],
    );

  it("is valid by a schema that does refuse a bad log", () => {
    for (const each of [PREVIEW, FAILED, result("audit", stack([]))])
      assert.deepEqual(validator.validate(JSON.parse(FORMATS.sarif(each))).errors, []);
    assert.ok(
      !validator.validate(JSON.parse(FORMATS.sarif(PREVIEW).replace('"error"', '"mandatory"'))).valid,
    );
  });

  it("gives each result a rule, a level and a line, and suppresses what is exempt", () => {
    const { tool, results } = runOf(PREVIEW);
    assert.deepEqual(
      results.map(({ ruleId, level, locations: [{ physicalLocation: place }], suppressions }) => [
        `${ruleId} ${level} ${place.artifactLocation.uri}:${place.region.startLine}`,
        suppressions?.[0].justification,
      ]),
      [
        ["node-pool-size-range error infra/index.ts:7", undefined],
        ["has-owner warning infra/Pulumi.yaml:1", undefined],
        ["node-pool-kept warning infra/index.ts:7", undefined],
        ["node-pool-size-range note infra/index.ts:3", "Exempt until 2027-01-31: It goes soon."],
      ],
    );
    assert.deepEqual(
      tool.driver.rules.map(({ id, shortDescription }) => `${id}: ${shortDescription.text}`),
      [
        "has-owner: has-owner",
        "node-pool-kept: node-pool-kept",
        "node-pool-size-range: Sizes must be in range.",
      ],
    );
  });

  it("carries the page of each policy, and the related lines", () => {
    const related = [{ ...at(9), label: "from" }];
    const log = FORMATS.sarif(result("preview", stack([finding("api", { related })])));
    const [{ tool, results }] = JSON.parse(log).runs;
    assert.equal(tool.driver.rules[0].help.markdown, read("docs/policies/node-pool-size-range.md"));
    assert.equal(results[0].relatedLocations[0].physicalLocation.region.startLine, 9);
    assert.deepEqual(validator.validate(JSON.parse(log)).errors, []);
  });

  it("falls back on the state's file, without a folder that lies outside, and then on the stack's name", () => {
    const stacks = ["states/my prod.json", "/home/ana/prod.json", null].map((source) =>
      stack([finding("api")], { source }),
    );
    assert.deepEqual(
      runOf(result("audit", ...stacks)).results.map(
        ({ locations }) => locations[0].physicalLocation.artifactLocation.uri,
      ),
      ["states/my%20prod.json", "prod.json", "shop/dev"],
    );
  });

  it("keeps a fingerprint when the line, the words or other findings change, and gives no two the same", () => {
    const [api] = fingerprints(finding("api"));
    const later = fingerprints(
      finding("web"),
      finding("api", { position: at(9), message: "No." }),
      finding("api"),
    );
    assert.deepEqual([later[1], new Set(later).size], [api, 3]);
  });

  it("says that a run failed", () => {
    assert.deepEqual(runOf(FAILED).invocations, [
      {
        executionSuccessful: false,
        toolExecutionNotifications: [
          { level: "error", message: { text: "shop/dev: error: no stack\nSelect one." } },
        ],
      },
    ]);
  });
});

describe("the user's text in a report", () => {
  const PIECES = [
    "`",
    "``",
    " ",
    "\n",
    "\r",
    "\\",
    "*",
    "_",
    "|",
    ".",
    ":",
    "::",
    "a",
    "1",
    "#",
    "$",
    "~~",
    "\ud800",
  ]
    .concat([
      "@team",
      "#12",
      "GH-12",
      ":tada:",
      "www.a.test",
      "https://a.test",
      "a@b.test",
      "[a](b)",
      "![a](b)",
    ])
    .concat([
      "<b>",
      "<!--",
      "&amp;",
      "\x1b[2J",
      "\x9b",
      "\u202e",
      "::error::",
      "##[error]",
      "##vso[task.a]",
      "%0A",
    ]);
  const texts = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
    .map((each) => each.join(""));

  /** A result that has the text in every place where a user's can stand. */
  const holding = (text: string, command: "preview" | "audit") =>
    result(
      command,
      stack(
        [
          finding(text, {
            policy: text,
            message: text,
            position: { file: text, line: 1 },
            exemption: { kind: "exemption", resource: text, reason: text },
          }),
          finding(text, { message: `It holds "${text}", and ${text}.` }),
        ],
        { name: text, source: text, error: text },
      ),
    );
  const forAll = (check) =>
    fc.assert(
      fc.property(
        texts,
        fc.constantFrom("preview", "audit"),
        (text, command) => void check(holding(text, command)),
      ),
      { seed: 12, numRuns: 400 },
    );

  it("is no terminal escape and no workflow command", () => {
    forAll((each) => {
      for (const name of FORMAT_NAMES) {
        const report = FORMATS[name](each);
        assert.doesNotMatch(report, /(?!\n)[\p{Cc}\p{Bidi_Control}]|##(vso)?\[/u, name);
        assert.equal(report.match(/^\s*::/gm)?.length ?? 0, name === "github" ? 3 : 0, report);
      }
    });
  });

  it("is no markup, link or mention", () => {
    const renderer = new MarkdownIt({ html: true });
    const tagsOf = (html) => html.match(/<[^>]*>/g);
    const outsideCode = (each) => renderer.render(FORMATS.markdown(each)).replace(/<code>[^<]*<\/code>/g, "");
    forAll((each) => {
      const html = outsideCode(each);
      assert.deepEqual(tagsOf(html), tagsOf(outsideCode(holding("a", each.command))), html);
      assert.doesNotMatch(html, /[@#$|]|GH-\d|www\.|:\/\/|:\w+:|&(?!quot;)/);
    });
  });

  it("comes through JSON unchanged, and leaves SARIF valid", () => {
    forAll((each) => {
      assert.deepEqual(JSON.parse(FORMATS.json(each)), each);
      assert.deepEqual(validator.validate(JSON.parse(FORMATS.sarif(each))).errors, []);
    });
  });
});
