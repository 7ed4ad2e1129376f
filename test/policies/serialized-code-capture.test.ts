import { advisory, code, unchecked } from "../support/findings";
import { IN_NODE } from "../support/path-advice";
import { capturing, nodeGroup, scaling } from "../support/resources";
import { finds, passes } from "../support/table";

const FAULTY = capturing("/home/dana/a");

describe("serialized-code-capture", () => {
  const blind = unchecked("codeNotCaptured").says(
    'The serialized code was not checked: Pulumi shows the code of a dynamic provider only to a policy at the level remediate. Add "serialized-code-capture": "remediate" to the policy config.',
  );
  finds(
    "that the pack is blind when all policies are advisory",
    { resources: [FAULTY], config: { all: "advisory" } },
    blind,
  );
  finds(
    "the same when it alone is disabled",
    { resources: [FAULTY], config: { "serialized-code-capture": "disabled" } },
    blind,
  );
  passes("other resources without it", {
    resources: [nodeGroup(scaling(1, 1, 1))],
    config: { all: "advisory" },
  });
  finds(
    "the path with the line of config that the message gives",
    { resources: [FAULTY], config: { all: "advisory", "serialized-code-capture": "remediate" } },
    advisory(
      code("pathInNodeProvider", { path: "/home/dana/a", holder: "file", isIgnored: false }).says(
        `The dynamic provider holds "/home/dana/a" in file. ${IN_NODE}`,
      ),
    ),
  );
});
