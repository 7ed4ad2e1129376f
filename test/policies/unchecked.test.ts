import { unchecked } from "../support/findings";
import { dynamic, gkePool, nodeGroup } from "../support/resources";
import { finds } from "../support/table";

describe("unchecked", () => {
  finds("encrypted code", dynamic({ __provider: "[secret]" }), unchecked("codeEncrypted"));
  finds(
    "code that is not JavaScript",
    dynamic({ __provider: "function (" }),
    unchecked("codeUnreadable", { reason: "it is not valid JavaScript (line 1)" }).says(
      "The serialized code was not checked: it is not valid JavaScript (line 1). If you have checked it yourself, exempt the resource.",
    ),
  );
  finds(
    "code of the wrong type",
    dynamic({ __provider: [1] }),
    unchecked("codeUnreadable", { reason: "it is missing, or is not text" }).says(
      "The serialized code was not checked: it is missing, or is not text. If you have checked it yourself, exempt the resource.",
    ),
  );
  finds(
    "a gap as a block when it is made mandatory",
    { resources: [dynamic({ size: 1 })], config: { unchecked: "mandatory" } },
    {
      ...unchecked("codeUnreadable", { reason: "it is missing, or is not text" }),
      level: "mandatory",
    },
  );

  describe("on a misspelt option", () => {
    const config = { "node-pool-size-range": { exemption: [] } };
    const misspelt = unchecked(
      "unknownOption",
      { rule: "node-pool-size-range", option: "exemption", known: ["enforcementLevel", "exemptions"] },
      "project-stack",
    ).says(
      'node-pool-size-range has no option "exemption", so it was ignored. Write one of those that it takes: enforcementLevel and exemptions.',
    );
    finds("the policy and the key, with no resource", { resources: [], config }, misspelt);
    finds(
      "it once, however many resources there are",
      { resources: [nodeGroup({}), gkePool({})], config },
      misspelt,
    );
    finds(
      "each key, also of the capture and of itself",
      {
        resources: [],
        config: {
          "node-pool-matches-cloud": { Live: true, live: false },
          "serialized-code-capture": { exemptions: [] },
          unchecked: { "\u001b[2J": 1 },
        },
      },
      unchecked(
        "unknownOption",
        { rule: "serialized-code-capture", option: "exemptions", known: ["enforcementLevel"] },
        "project-stack",
      ).says(
        'serialized-code-capture has no option "exemptions", so it was ignored. Write one of those that it takes: enforcementLevel.',
      ),
      unchecked(
        "unknownOption",
        {
          rule: "node-pool-matches-cloud",
          option: "Live",
          known: ["enforcementLevel", "exemptions", "live", "timeoutSeconds", "deadlineSeconds"],
        },
        "project-stack",
      ).says(
        'node-pool-matches-cloud has no option "Live", so it was ignored. Write one of those that it takes: enforcementLevel, exemptions, live, timeoutSeconds and deadlineSeconds.',
      ),
      unchecked(
        "unknownOption",
        { rule: "unchecked", option: "\u001b[2J", known: ["enforcementLevel", "exemptions"] },
        "project-stack",
      ).says(
        'unchecked has no option "�[2J", so it was ignored. Write one of those that it takes: enforcementLevel and exemptions.',
      ),
    );
  });
});
