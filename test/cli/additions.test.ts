import assert from "node:assert/strict";
import { withExemptions } from "../../cli/config/additions";

const added = [{ resource: "a", reason: "b" }];
const entry = (margin: string) =>
  ["{", '  "resource": "a",', '  "reason": "b"', "}"].map((line) => margin + line).join("\n");
const list = (margin: string) => `"exemptions": [\n${entry(`${margin}  `)}\n${margin}]`;

describe("an exemption that is added to a config's text", () => {
  const TEXTS = {
    "after a comment on the last one": [
      '{\n  "p": {\n    "exemptions": [\n      {} // why\n    ]\n  }\n}',
      `{\n  "p": {\n    "exemptions": [\n      {}, // why\n${entry("      ")}\n    ]\n  }\n}`,
    ],
    "after a trailing comma": [
      '{\n  "q": "advisory", /* , */\n}',
      `{\n  "q": "advisory", /* , */\n  "p": {\n    ${list("    ")}\n  }\n}`,
    ],
    "to a policy that has only a level": [
      '{\n  "p": "mandatory" // ours\n}',
      `{\n  "p": {\n    "enforcementLevel": "mandatory",\n    ${list("    ")}\n  } // ours\n}`,
    ],
    "to a file with only a comment": ["// ours", `// ours\n{\n  "p": {\n    ${list("    ")}\n  }\n}\n`],
  };
  for (const [title, [before, after]] of Object.entries(TEXTS))
    it(`goes ${title}`, () => assert.equal(withExemptions(before, ["p"], added), after));

  it("takes the file's tabs and line ends", () => {
    const saved = (text: string) => text.replaceAll("  ", "\t").replaceAll("\n", "\r\n");
    const [before, after] = TEXTS["after a trailing comma"];
    assert.equal(withExemptions(saved(before), ["p"], added), saved(after));
  });
});
