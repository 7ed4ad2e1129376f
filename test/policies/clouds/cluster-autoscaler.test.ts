import { UNKNOWN } from "../../../testing";
import { canScale, plausible } from "../../support/findings";
import { autoScalingGroup, capacity, nodeGroup, scaling } from "../../support/resources";
import {
  autoscalerChart,
  autoscalerDeployment,
  CHART,
  dependsOn,
  discovering,
  DISCOVERY,
  eksCluster,
  ENABLED,
  groupTag,
  karpenterPool,
  MEMBER,
  named,
  release,
  tagList,
  TEMPLATE,
} from "../../support/scaling";
import { finds, ofType, passes } from "../../support/table";

const group = (tags = {}, inputs = {}, more = {}) =>
  autoScalingGroup({ name: "web", ...capacity(1, undefined, 9), ...tagList(tags), ...inputs }, more);
const managedGroup = (inputs, more = {}) =>
  nodeGroup(
    { clusterName: "shop", ...scaling(0, 1, 9), ...inputs },
    { ignoreChanges: ["scalingConfig.desiredSize"], ...more },
  );
const listing = (minSize, maxSize, name: unknown = "web", more = {}) =>
  autoscalerChart({ autoscalingGroups: [{ name, minSize, maxSize }] }, more);

describe("the cluster autoscaler", () => {
  describe("as a chart", () => {
    const nothing = plausible("chartInstallsNothing", { hasDottedKey: false }, "autoscaler");
    finds(
      "with a dotted key",
      autoscalerChart({ "autoDiscovery.clusterName": "shop" }),
      plausible("chartInstallsNothing", { hasDottedKey: true }, "autoscaler").says(
        "The values have neither autoDiscovery.clusterName nor autoscalingGroups, so the chart installs no autoscaler, and still succeeds. A key with a dot in it is not read as a path. Write values: { autoDiscovery: { clusterName } }, or list autoscalingGroups. The autoscaler then starts, and can also remove idle nodes.",
      ),
    );
    finds("with no values", release(CHART), nothing);
    finds(
      "with empty ones",
      autoscalerChart({ autoDiscovery: { clusterName: "" }, autoscalingGroups: [] }),
      nothing,
    );
    finds("in a Chart component", named("kubernetes:helm.sh/v4:Chart", "autoscaler")(CHART), nothing);
    passes("with a cluster's name", discovering("shop"));
    passes("with labels for Cluster API", autoscalerChart({ autoDiscovery: { labels: [{ team: "web" }] } }));
    passes("with an unknown name", discovering(UNKNOWN));
    passes("with unknown values", autoscalerChart(UNKNOWN));
    passes("with a file of values", release({ ...CHART, valueYamlFiles: ["values.yaml"] }));
    passes("that reuses values", release({ ...CHART, reuseValues: true }));
    passes(
      "from another repository",
      release({ ...CHART, repositoryOpts: { repo: "https://charts.example.test" } }),
    );
  });

  describe("with a group that it is given by name", () => {
    const path = "values.autoscalingGroups[0]";
    finds(
      "swapped bounds",
      listing(5, 2),
      plausible("namedGroupInvalid", { path }, "autoscaler").says(
        "values.autoscalingGroups[0] is no valid group, so the cluster autoscaler stops as it starts. Give it a name, a minimum of 0 or more, and a maximum that is not below that.",
      ),
    );
    for (const [title, chart] of Object.entries({
      "a negative minimum": listing(-1, 2),
      "no minimum": listing(undefined, 2),
      "no name": listing(1, 2, ""),
    }))
      finds(title, chart, plausible("namedGroupInvalid", { path }, "autoscaler"));
    finds(
      "a flag with a part missing",
      autoscalerDeployment("--nodes=:9:web"),
      plausible("namedGroupInvalid", { path: "spec.template.spec.containers[0].command[2]" }, "autoscaler"),
    );
    passes("unknown parts", listing(UNKNOWN, 2, UNKNOWN));
    passes("a flag that Kubernetes fills in", autoscalerDeployment("--nodes=$(GROUP)"));

    const above = { role: "max", asked: `${path}.maxSize = 12`, own: "maxSize = 9", by: "autoscaler" };
    finds(
      "a maximum above the group's",
      [group(), listing(1, 12)],
      canScale("boundOutsideGroup", above).says(
        "maxSize is 9, but in the cluster autoscaler \"autoscaler\", values.autoscalingGroups[0].maxSize is 12. The autoscaler never changes the group's own bounds, so AWS refuses each resize past them. Set the autoscaler's maximum to at most 9.",
      ),
    );
    finds(
      "the same while the name is unknown",
      [group(), listing(1, 12, UNKNOWN, dependsOn("values", "subject"))],
      canScale("boundOutsideGroup", above),
    );
    finds(
      "a minimum below the group's",
      [group(), autoscalerDeployment("--nodes=0:9:web")],
      canScale("boundOutsideGroup", {
        role: "min",
        asked: "the minimum in spec.template.spec.containers[0].command[2] = 0",
        own: "minSize = 1",
        by: "autoscaler",
      }).says(
        "minSize is 1, but in the cluster autoscaler \"autoscaler\", the minimum in spec.template.spec.containers[0].command[2] is 0. Set the autoscaler's minimum to at least 1. The autoscaler never changes the group's own bounds, so AWS refuses each resize past them.",
      ),
    );
    passes("the same bounds", [group(), listing(1, 9)]);
    passes("narrower bounds", [group(), listing(2, 8)]);
    passes("a group that ignores its maximum", [
      group({}, {}, { ignoreChanges: ["maxSize"] }),
      listing(1, 12),
    ]);
  });

  describe("as it discovers groups", () => {
    const undiscovered = (...tags) => canScale("groupNotDiscovered", { tags, by: "autoscaler" });
    const shop = discovering("shop");
    finds(
      "one without the tags",
      [group(MEMBER), shop],
      canScale("groupNotDiscovered", { tags: Object.keys(DISCOVERY), by: "autoscaler" }).says(
        'The group has room to grow, but the cluster autoscaler "autoscaler" takes only groups that have all of its discovery tags. If it should keep its size, exempt the resource. Or give the group the tags "k8s.io/cluster-autoscaler/enabled" and "k8s.io/cluster-autoscaler/shop". A tag replaces no node. The autoscaler can then also remove its idle nodes.',
      ),
    );
    finds(
      "one with only one of them",
      [group({ ...MEMBER, [ENABLED]: "true" }), shop],
      undiscovered("k8s.io/cluster-autoscaler/shop"),
    );
    finds(
      "one with another value than the flag's",
      [
        group({ ...MEMBER, ...DISCOVERY }),
        autoscalerDeployment(`--node-group-auto-discovery=asg:tag=${ENABLED}=yes,kubernetes.io/cluster/shop`),
      ],
      undiscovered(`${ENABLED}=yes`),
    );
    passes("one with both", [group({ ...MEMBER, ...DISCOVERY }), shop]);
    passes("one that a Tag completes", [
      group({ ...MEMBER, [ENABLED]: "true" }),
      groupTag("web", "k8s.io/cluster-autoscaler/shop", "owned"),
      shop,
    ]);
    passes("one beside a Tag that was left out", [
      group(MEMBER),
      named("aws:autoscaling/tag:Tag", "tag")({}),
      shop,
    ]);
    const tagFor = (name) => groupTag(name, "k8s.io/cluster-autoscaler/shop", "owned");
    const half = { ...MEMBER, [ENABLED]: "true" };
    passes("one beside a Tag whose group is not known yet", [group(half), tagFor(UNKNOWN), shop]);
    passes("one whose name is not known yet, beside a Tag", [
      group(half, { name: UNKNOWN }),
      tagFor("web"),
      shop,
    ]);
    finds(
      "one beside the Tag of another group",
      [group(half), tagFor("other"), shop],
      undiscovered("k8s.io/cluster-autoscaler/shop"),
    );
    passes("one with an unknown key", [
      group({}, { tags: [...tagList(MEMBER).tags, { key: UNKNOWN }] }),
      shop,
    ]);
    passes("one that cannot grow", [group(MEMBER, { maxSize: 1 }), shop]);
    passes("one of no cluster", [group(), shop]);
    passes("one beside Karpenter", [group(MEMBER), shop, karpenterPool({ weight: 1 }, { name: "general" })]);
    for (const [title, values] of Object.entries({
      "the list has": { autoscalingGroups: [{ name: "web", minSize: 1, maxSize: 9 }] },
      "an extra flag finds": {
        extraArgs: { "node-group-auto-discovery_2": "asg:tag=kubernetes.io/cluster/shop" },
      },
      "unknown flags may find": { extraArgs: UNKNOWN },
    }))
      passes(`one that ${title}`, [
        group(MEMBER),
        autoscalerChart({ autoDiscovery: { clusterName: "shop" }, ...values }),
      ]);

    const copied = { ...MEMBER, [ENABLED]: "true", "k8s.io/cluster-autoscaler/lab": "owned" };
    finds(
      "one tagged for another cluster",
      group(copied),
      canScale("taggedForOtherCluster", { cluster: "shop", other: "lab" }).says(
        'The group is tagged as part of the cluster "shop", but for the autoscaler of "lab". Its own cluster\'s autoscaler may miss it, and the other\'s may take it. If your autoscaler looks for that name, exempt the resource. Or give the group the tag "k8s.io/cluster-autoscaler/shop" in place of the other. A tag replaces no node.',
      ),
    );
    passes("one tagged for both", group({ ...copied, ...DISCOVERY }));
    passes("one whose autoscaler goes by that name", [group(copied), discovering("lab")]);

    const real = [eksCluster({ name: "shop-4f2" }), managedGroup({ clusterName: "shop-4f2" })];
    finds(
      "the cluster's name in the program, in place of its real one",
      [...real, shop],
      canScale("otherClusterDiscovered", { asked: "shop", cluster: "shop-4f2" }, "autoscaler").says(
        'The autoscaler looks for the groups of "shop", but EKS tags this stack\'s groups with their cluster\'s name, "shop-4f2". So it finds none. Give the autoscaler the cluster\'s name output. It then takes the groups, and can also remove idle nodes.',
      ),
    );
    passes("the real name", [...real, discovering("shop-4f2")]);
    passes("another name beside two clusters", [...real, eksCluster({ name: "lab" }, { name: "lab" }), shop]);
    passes("another name that a Tag supplies", [
      ...real,
      groupTag(
        UNKNOWN,
        "k8s.io/cluster-autoscaler/shop",
        "owned",
        dependsOn("autoscalingGroupName", "subject"),
      ),
      shop,
    ]);
  });

  describe("as it reads a node-template tag", () => {
    const [taint, disk] = [`${TEMPLATE}taint/gpu`, `${TEMPLATE}resources/ephemeral-storage`];
    const dropped = { tag: taint, kind: "taint" };
    finds(
      "EKS's spelling of an effect",
      group({ [taint]: "true:NO_SCHEDULE" }),
      plausible("templateTagDropped", dropped).says(
        'The cluster autoscaler cannot read the value of the tag "k8s.io/cluster-autoscaler/node-template/taint/gpu", and drops it in silence. Give the group that tag with a value such as "true:NoSchedule", which ends in :NoSchedule, :NoExecute or :PreferNoSchedule. A tag replaces no node.',
      ),
    );
    finds(
      "no effect, in a Tag",
      groupTag("web", taint, "true"),
      plausible("templateTagDropped", dropped, "tag"),
    );
    finds(
      "no quantity",
      managedGroup({ tags: { [disk]: "100GB" } }),
      plausible("templateTagDropped", { tag: disk, kind: "resources" }).says(
        'The cluster autoscaler cannot read the value of the tag "k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage", and drops it in silence. Give the group that tag with a Kubernetes quantity, such as "1" or "100Gi". A tag replaces no node.',
      ),
    );
    passes(
      "an empty value with its effect, and a quantity",
      group({ [taint]: ":NoExecute", [disk]: "100Gi" }),
    );
    passes("unknown values", group({ [taint]: UNKNOWN, [disk]: UNKNOWN }));
  });

  describe("with an empty self-managed group", () => {
    const [label, taint] = [`${TEMPLATE}label/tier`, `${TEMPLATE}taint/gpu`];
    const FLAGS =
      "bootstrap.sh shop --kubelet-extra-args '--node-labels=tier=batch --register-with-taints=gpu:NoSchedule'";
    const template = (text) =>
      named(
        "aws:ec2/launchTemplate:LaunchTemplate",
        "template",
      )({ name: "nodes", userData: Buffer.from(text).toString("base64") });
    const empty = (tags = {}, inputs = {}, more = {}) =>
      group({ ...DISCOVERY, ...tags }, { minSize: 0, launchTemplate: { name: "nodes" }, ...inputs }, more);
    const both = { tags: [label, taint], kinds: ["label", "taint"] };
    const found = canScale("templateTagsMissing", both);

    finds(
      "no tags",
      [template(FLAGS), empty()],
      canScale("templateTagsMissing", both).says(
        "The group's minimum is 0, and the autoscaler knows an empty group's nodes only by its tags. These are missing, or differ from what the nodes get. Give the group the tags \"k8s.io/cluster-autoscaler/node-template/label/tier\" and \"k8s.io/cluster-autoscaler/node-template/taint/gpu\", with the nodes' own values (for a taint, value:Effect). A tag replaces no node. Without a label's tag, a pod that selects the label starts no node. Without a taint's tag, nodes start for pods that cannot run on them.",
      ),
    );
    finds(
      "a tag with another value",
      [template(FLAGS), empty({ [label]: "web", [taint]: ":NoSchedule" })],
      canScale("templateTagsMissing", { tags: [label], kinds: ["label"] }).says(
        "The group's minimum is 0, and the autoscaler knows an empty group's nodes only by its tags. These are missing, or differ from what the nodes get. Give the group the tag \"k8s.io/cluster-autoscaler/node-template/label/tier\", with the nodes' own values. A tag replaces no node. Without a label's tag, a pod that selects the label starts no node.",
      ),
    );
    finds(
      "a taint's tag without an effect, once",
      [template(FLAGS), empty({ [label]: "batch", [taint]: "true" })],
      plausible("templateTagDropped", { tag: taint, kind: "taint" }),
    );
    for (const [title, text] of Object.entries({
      "nodeadm's flags, with CRLF":
        "flags:\r\n  - '--node-labels=tier=batch'\r\n  - \"--register-with-taints=gpu=true:NoSchedule\"\r\n",
      "Bottlerocket's settings":
        '[settings.kubernetes.node-labels]\n"tier" = "batch"\n[settings.kubernetes.node-taints]\ngpu = ["true:NoSchedule"]\n[settings.ntp]\nzone = "a"',
    }))
      finds(title, [template(text), empty()], found);
    finds(
      "a template with an unknown id, in a mixed policy",
      [
        template(FLAGS),
        empty(
          {},
          {
            launchTemplate: undefined,
            mixedInstancesPolicy: {
              launchTemplate: { launchTemplateSpecification: { launchTemplateId: UNKNOWN } },
            },
          },
          dependsOn("mixedInstancesPolicy", "template"),
        ),
      ],
      found,
    );
    finds(
      "a launch configuration",
      [
        named(
          "aws:ec2/launchConfiguration:LaunchConfiguration",
          "launch",
        )({ name: "nodes", userData: FLAGS }),
        empty({}, { launchTemplate: undefined, launchConfiguration: "nodes" }),
      ],
      found,
    );
    finds(
      "an eks component's request",
      [
        ofType("eks:index:NodeGroupV2")({
          labels: { tier: "batch" },
          taints: { gpu: { value: "true", effect: "NoSchedule" } },
        }),
        empty({}, {}, { parent: "subject" }),
      ],
      found,
    );
    finds(
      "very many labels",
      [template(`--node-labels=${[..."abcdefg"].map((key) => `${key}=1`)}`), empty()],
      canScale("templateTagsMissing", {
        tags: [..."abcdefg"].map((key) => `${TEMPLATE}label/${key}`),
        kinds: ["label"],
      }).says(
        'The group\'s minimum is 0, and the autoscaler knows an empty group\'s nodes only by its tags. These are missing, or differ from what the nodes get. Give the group the tags "k8s.io/cluster-autoscaler/node-template/label/a", "k8s.io/cluster-autoscaler/node-template/label/b", "k8s.io/cluster-autoscaler/node-template/label/c", "k8s.io/cluster-autoscaler/node-template/label/d", "k8s.io/cluster-autoscaler/node-template/label/e" and 2 more, with the nodes\' own values. A tag replaces no node. Without a label\'s tag, a pod that selects the label starts no node.',
      ),
    );
    passes("both tags", [template(FLAGS), empty({ [label]: "batch", [taint]: ":NoSchedule" })]);
    passes("a value that the shell fills in", [
      template("--node-labels=tier=$TIER,$MORE"),
      empty({ [label]: "batch" }),
    ]);
    passes("marks that need no tag", [
      template(
        `--node-labels=kubernetes.io/arch=arm64 --register-with-taints=node.cilium.io/agent-not-ready=true:NoExecute\n# ${FLAGS}`,
      ),
      empty(),
    ]);
    passes("a minimum of 1", [template(FLAGS), empty({}, { minSize: 1 })]);
    passes("no autoscaler", [template(FLAGS), empty({}, { tags: [] })]);
  });

  describe("with template tags on a managed group", () => {
    const tags = { [`${TEMPLATE}label/tier`]: "batch", [`${TEMPLATE}taint/gpu`]: "true:NoSchedule" };
    const taints = [{ key: "gpu", value: "true", effect: "NO_SCHEDULE" }];
    finds(
      "alone",
      managedGroup({ tags }),
      canScale("templateTagsOnManagedGroup", { tags: Object.keys(tags) }).says(
        'The group has the tags "k8s.io/cluster-autoscaler/node-template/label/tier" and "k8s.io/cluster-autoscaler/node-template/taint/gpu", with no such label or taint. Put each on the Auto Scaling group with an aws.autoscaling.Tag, which changes no node. Or add each to the group\'s labels or taints, which its running nodes get too. A managed group\'s tags never reach its Auto Scaling group, so the autoscaler does not see them when it plans a node for the empty group.',
      ),
    );
    passes("beside its labels and taints", managedGroup({ tags, labels: { tier: "batch" }, taints }));
    passes("beside unknown ones", managedGroup({ tags, labels: UNKNOWN, taints: UNKNOWN }));
    passes("beside a Tag", [
      managedGroup({ tags, taints }),
      groupTag(UNKNOWN, `${TEMPLATE}label/tier`, "batch"),
    ]);
    passes("that is never empty", managedGroup({ tags, ...scaling(1, 1, 9) }));
  });
});
