import assert from "node:assert/strict";
import { inTerraformsWords } from "../../hosts/plan/dialect";
import { constant, findingsOfPlan, planOf, VARIABLE } from "../support/plans";

const [GROUP, POOL, CLUSTER] = [
  "aws_eks_node_group.a",
  "google_container_node_pool.a",
  "google_container_cluster.a",
];
const sizes = (min_size, desired_size, max_size) => ({
  scaling_config: [{ min_size, desired_size, max_size }],
});
const autoscaling = [
  { min_node_count: 1, max_node_count: 9, total_min_node_count: 0, total_max_node_count: 0 },
];
const running = {
  id: "id",
  name: "a",
  cluster: "k",
  initial_node_count: 1,
  node_count: 7,
  instance_group_urls: ["url"],
};

function gives(title: string, resources, ...expected: string[]) {
  it(`${expected.length === 0 ? "passes" : "reports"} ${title}`, async () =>
    assert.deepEqual(
      (await findingsOfPlan(planOf(resources))).map(({ messageId }) => messageId),
      expected,
    ));
}

describe("a computed value in a plan", () => {
  const update_config = [{ max_unavailable: 1, max_unavailable_percentage: 0 }];
  const group = { id: "id", ...sizes(1, 2, 3), update_config };
  for (const [how, expressions] of Object.entries({
    "with no expression": {},
    "with no configuration": undefined,
  })) {
    gives(`EKS's update_config, ${how}`, { [GROUP]: { before: group, expressions } });
    gives(`both counts of a running pool, ${how}`, {
      [POOL]: { before: { ...running, autoscaling }, expressions },
    });
    gives(`the pools and count of an Autopilot cluster, ${how}`, {
      [CLUSTER]: {
        before: {
          id: "id",
          enable_autopilot: true,
          initial_node_count: 0,
          node_pool: [running],
          node_config: [{ spot: false }],
        },
        expressions,
      },
    });
  }
  gives("the 0 beside a new percentage", {
    [GROUP]: {
      before: group,
      after: { ...group, update_config: [{ max_unavailable: 0, max_unavailable_percentage: 33 }] },
    },
  });
  gives(
    "a 0 that is written",
    {
      [GROUP]: {
        before: group,
        expressions: { update_config: [{ max_unavailable_percentage: constant(0) }] },
      },
    },
    "unavailableOutOfRange",
  );
  gives("a module's fixed pool that grows", {
    [POOL]: {
      before: running,
      after: { ...running, node_count: 9 },
      expressions: { node_count: VARIABLE, initial_node_count: VARIABLE },
    },
  });
  gives(
    "the release that a module leaves to EKS, beside a new version",
    {
      [GROUP]: {
        before: { ...group, version: "1.32", release_version: "1.32.9-20251016" },
        after: { ...group, version: "1.33", release_version: "1.32.9-20251016" },
        expressions: { version: VARIABLE, release_version: VARIABLE },
      },
    },
    "recycled",
  );
  gives(
    "a schedule's sizes that are left out",
    {
      "aws_autoscaling_schedule.a": {
        after: { desired_capacity: 0 },
        after_unknown: { min_size: true, max_size: true },
        expressions: { desired_capacity: constant(0) },
      },
    },
    "scheduleSendsZero",
  );
  gives("an Arm type beside a dynamic template that is not known yet", {
    [GROUP]: {
      after: { instance_types: ["t4g.small"] },
      after_unknown: { launch_template: true },
      expressions: { instance_types: VARIABLE },
    },
  });
  gives(
    "both counts in a dynamic pool",
    {
      [CLUSTER]: {
        after: { node_pool: [{ name: "a", initial_node_count: 1, node_count: 2 }] },
        after_unknown: { node_pool: [{ instance_group_urls: true }] },
        expressions: {},
      },
    },
    "bothCounts",
  );
});

describe("the actions of a plan", () => {
  const before = { id: "id", ...sizes(1, 6, 9) };
  const replace_paths = [["instance_types"]];
  const replaced = (actions, desired = 6) => ({
    [GROUP]: {
      before,
      after: { ...sizes(1, desired, 9), instance_types: ["m5.large"] },
      actions,
      replace_paths,
    },
  });
  const loss = async (resources) =>
    (await findingsOfPlan(planOf(resources))).map(({ policy, loss }) => [policy, loss]);

  it("end every node where the delete comes first", async () =>
    assert.deepEqual(await loss(replaced(["delete", "create"])), [
      ["node-pool-edit-safe", { running: 6, left: 0 }],
    ]));
  it("end only the difference under create_before_destroy", async () => {
    assert.deepEqual(await loss(replaced(["create", "delete"])), [["node-pool-kept", undefined]]);
    assert.deepEqual(await loss(replaced(["create", "delete"], 2)), [
      ["node-pool-edit-safe", { running: 6, left: 2 }],
    ]);
  });
  const named = { ...before, cluster_name: "k", node_group_name: "a" };
  const renewed = (node_group_name) => ({
    [GROUP]: {
      before: named,
      after: { ...named, node_group_name },
      actions: ["create", "delete"],
      replace_paths,
    },
  });
  gives("a successor that comes first under the same name", renewed("a"), "nameTaken", "replaced");
  gives("one under another name, only as a replacement", renewed("b"), "replaced");
  gives("a pool that is only forgotten", { [GROUP]: { before, after: null, actions: ["forget"] } });
  it("are refused if they are not known", () =>
    assert.rejects(
      findingsOfPlan(planOf({ [GROUP]: { before, actions: ["melt"] } })),
      /has an action that this version/,
    ));

  gives(
    "a template that a reference leads to",
    {
      [GROUP]: {
        after: { launch_template: [{}] },
        after_unknown: { launch_template: [{ id: true, version: true }] },
        expressions: {
          launch_template: [
            { id: { references: ["aws_launch_template.b.id", "aws_launch_template.b"] }, version: VARIABLE },
          ],
        },
      },
      "aws_launch_template.b": { after: { instance_market_options: [{ market_type: "spot" }] } },
    },
    "refusedInTemplate",
  );
});

describe("a sensitive value in a plan", () => {
  it("is judged, and shows in neither the words nor the loss", async () => {
    const after_sensitive = { scaling_config: [{ desired_size: true }] };
    const findings = await findingsOfPlan(
      planOf({ [GROUP]: { before: sizes(1, 371, 400), after: sizes(1, 229, 400), after_sensitive } }),
    );
    assert.deepEqual(
      findings.map(({ messageId, loss }) => [messageId, loss]),
      [["shrinks", { running: null, left: null }]],
    );
    assert.doesNotMatch(
      JSON.stringify(findings.map(({ message, fixes }) => [message, fixes])),
      /371|229|142/,
    );
  });

  it("masks no number of another pool that is stranded", async () => {
    const findings = await findingsOfPlan(
      planOf({
        [GROUP]: { before: sizes(1, 2, 9), after_sensitive: { scaling_config: true } },
        [POOL]: {
          before: { ...running, node_count: 0, autoscaling },
          expressions: { autoscaling: VARIABLE },
        },
      }),
    );
    assert.deepEqual(
      findings.map(({ problem }) => problem.split(",")[0]),
      ["State shows 0 nodes"],
    );
  });

  it("gives away no version through the next one", async () => {
    const [{ message }] = await findingsOfPlan(
      planOf({
        "aws_eks_cluster.k": {
          before: { version: "1.31" },
          after: { version: "1.34" },
          after_sensitive: { version: true },
        },
      }),
    );
    assert.equal(
      message,
      'The update takes the control plane from "[secret]" to "[secret]", and EKS refuses to skip a minor. Set version to the next minor, and change it by one minor in each update.',
    );
  });

  it("stays out of a finding on another resource", async () => {
    const findings = await findingsOfPlan(
      planOf({
        "aws_eks_cluster.k": { after: { name: "k", version: "1.31" }, after_sensitive: { version: true } },
        [GROUP]: { after: { cluster_name: "k", version: "1.33" } },
      }),
    );
    assert.deepEqual(
      findings.map(({ message }) => message),
      [
        'The pool\'s version is "1.33", and its control plane is at "[secret]". EKS refuses a pool that is ahead of it. Set version to "[secret]", until the control plane has been raised.',
      ],
    );
    assert.equal(findings[0].fixes[0].code, undefined);
  });
});

describe("the words of a plan's findings", () => {
  it("spell a list of blocks in the singular, with the index that ignore_changes takes", async () => {
    const [{ message, fixes }] = await findingsOfPlan(
      planOf({ [CLUSTER]: { after: { node_pool: [{ name: "a", node_count: 2, autoscaling }] } } }),
    );
    assert.deepEqual(
      [message, fixes[0].code],
      [
        "node_pool[0].node_count is 2 while autoscaling is on. Each apply resizes the pool back to that count. Add node_pool[0].node_count to ignore_changes.",
        "lifecycle { ignore_changes = [node_pool[0].node_count] }",
      ],
    );
  });

  it("offer only the fixes for a new pool, or for a running one", async () => {
    const after = { instance_types: ["t4g.small"], ami_type: "AL2023_x86_64_STANDARD" };
    const fixes = async (change) =>
      (await findingsOfPlan(planOf({ [GROUP]: change })))[0].fixes.map(({ id }) => id);
    assert.deepEqual(await fixes({ after }), ["setIfNew"]);
    assert.deepEqual(await fixes({ before: after }), ["keepIfExists"]);
  });

  it("have an initial count ignored before a resize, which can rewrite it", async () => {
    for (const initial_node_count of [constant(1), VARIABLE]) {
      const pool = {
        before: { ...running, node_count: 0, autoscaling },
        expressions: { initial_node_count },
      };
      const [{ fixes }] = await findingsOfPlan(planOf({ [POOL]: pool }));
      assert.deepEqual(
        fixes.map(({ id }) => id),
        ["ignoreCountsFirst", "resizeInCloud"],
      );
    }
  });

  it("leave what is quoted as it is", () =>
    assert.equal(
      inTerraformsWords('Pulumi creates "a.b["Pulumi preview"]" in the preview.'),
      'Terraform creates "a.b["Pulumi preview"]" in the plan.',
    ));
});
