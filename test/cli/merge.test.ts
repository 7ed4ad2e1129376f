import assert from "node:assert/strict";
import { mergeFindings } from "../../cli/preview/merge";
import { finding } from "../support/results";

const exemption = { kind: "exemption", resource: "api", reason: "Soon." } as const;
const exception = { ...exemption, kind: "exception" } as const;
const ours = finding("api");
const event = (changes = {}) => ({ ...ours, messageId: null, ...changes });
/** Our own pack's event for the finding at this place in its log. */
const heard = (changes = {}, index = 0) => event({ message: `Any words. [#${index}]`, ...changes });
const required = (changes = {}) => event({ pack: "clusterguard@0.0.9", ...changes });
const ADVISORY = { level: "advisory" } as const;

describe("merging the findings of packs", () => {
  const merges = (title, logged, events, ...expected) =>
    it(title, () => assert.deepEqual(mergeFindings(logged, events), expected));

  merges(
    "takes the id and the words from the pack, and the level and the exception from Pulumi",
    [ours],
    [heard({ ...ADVISORY, exemption: exception })],
    { ...ours, ...ADVISORY, exemption: exception },
  );
  merges("follows Pulumi to another resource", [finding("child")], [heard()], ours);
  merges("keeps an event that the pack did not log", [], [event()], event());
  merges(
    "keeps two faults of one policy apart",
    [ours, { ...ours, messageId: "negative", message: "Below 0." }],
    [heard({}, 1), heard(), required(ADVISORY), required({ ...ADVISORY, message: "Below 0." })],
    ours,
    { ...ours, messageId: "negative", message: "Below 0." },
  );

  merges(
    "shows a required copy's finding once",
    [ours],
    [required({ message: "Old words." }), heard()],
    required({ messageId: ours.messageId, message: "Old words." }),
  );
  merges("blocks where only ours does", [ours], [heard(), required(ADVISORY)], ours);
  merges(
    "blocks where only the copy does",
    [ours],
    [heard(ADVISORY), required()],
    required({ messageId: ours.messageId }),
  );
  merges(
    "blocks where the copy lacks our exemption",
    [{ ...ours, exemption }],
    [required()],
    required({ messageId: ours.messageId }),
  );
  merges("respects an exception for the copy", [ours], [heard(), required({ exemption: exception })], {
    ...ours,
    exemption: exception,
  });
  merges(
    "lets no exception for one copy lift the block of another",
    [ours],
    [heard(), required(), event({ pack: "acme@1.0.0", exemption: exception })],
    required({ messageId: ours.messageId }),
  );

  merges("knows a copy under another name by its words", [ours], [heard(), event({ pack: "acme@1.0.0" })], {
    ...ours,
    pack: "acme@1.0.0",
  });
  merges(
    "keeps another pack's policy of the same name",
    [ours],
    [heard(), event({ pack: "acme@1.0.0", message: "Ours." })],
    ours,
    event({ pack: "acme@1.0.0", message: "Ours." }),
  );
});
