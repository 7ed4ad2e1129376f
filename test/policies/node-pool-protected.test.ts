import { findingOf } from "../support/findings";
import { nodeGroup, scaling, schedule, capacity } from "../support/resources";
import { finds, ofType, passes } from "../support/table";

const unprotected = (data, resource?) =>
  findingOf("node-pool-protected", "advisory")("unprotected", { isChild: false, ...data }, resource);
const within = (stacks, ...resources) => ({
  resources,
  project: "shop",
  stack: "prod-eu",
  config: { "node-pool-protected": { stacks } },
});
const group = (more = {}) => nodeGroup(scaling(1, 2, 3), more);
const team = (more = {}) => ofType("acme:index:Team")({}, { name: "team", ...more });
const ADVICE = "the option protect, in an update that changes nothing else: it holds only once state has it.";

describe("node-pool-protected", () => {
  finds(
    "a pool in a stack that is named",
    within(["prod*"], group()),
    unprotected({ what: "pool" }).says(
      `The pool does not have protect, so any pulumi up can replace or delete it. Give it ${ADVICE}`,
    ),
  );
  finds(
    "a cluster in a component, by project and stack",
    within(["shop/prod-eu"], team(), ofType("aws:eks/cluster:Cluster")({ name: "shop" }, { parent: "team" })),
    unprotected({ what: "cluster", isChild: true }).says(
      `The cluster does not have protect, so any pulumi up can replace or delete it. Give it, or its parent, ${ADVICE}`,
    ),
  );
  finds(
    "a Karpenter NodePool",
    within(["*"], ofType("kubernetes:karpenter.sh/v1:NodePool")({ spec: { weight: 1 } })),
    unprotected({ what: "pool" }),
  );
  passes("a pool that has it", within(["*"], group({ protect: true })));
  passes("a pool that inherits it", within(["*"], team({ protect: true }), group({ parent: "team" })));
  passes("another stack", within(["prod", "mail/*"], group()));
  passes("any stack until it is configured", {
    resources: [group()],
    config: { "node-pool-protected": "mandatory" },
  });
  passes(
    "what has no nodes, or was left out",
    within(["*"], schedule(capacity(1, 2, 3)), nodeGroup({}, { name: "out" })),
  );
});
