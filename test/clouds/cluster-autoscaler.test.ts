import assert from "node:assert/strict";
import { Field } from "../../core/field";
import { UNKNOWN } from "../../core/wire";
import { clusterAutoscaler, DEPLOYMENT, RELEASE } from "../../clouds/aws/autoscaler/settings";
import { CHART, deploymentOf } from "../support/scaling";

const IMAGE = "registry.k8s.io/autoscaling/cluster-autoscaler:v1.32.0";
const DISCOVERY = "--node-group-auto-discovery=asg:tag=";

const read = (type: string, inputs: object) =>
  clusterAutoscaler({ urn: "", type, name: "subject", inputs: Field.root(inputs), ignoreChanges: [] });
const release = (values: object, more = {}) => read(RELEASE, { ...CHART, values, ...more });
const deployment = (container: object, type = DEPLOYMENT) =>
  read(type, deploymentOf({ image: IMAGE, ...container }));
const groupsOf = ({ groups }) => groups.map(({ name, min, max }) => [name.string, min?.value, max?.value]);

describe("the cluster autoscaler", () => {
  describe("as a Helm release", () => {
    it("is no other chart of the same repository", () =>
      assert.equal(release({}, { chart: "vertical-pod-autoscaler" }), undefined));

    it("is on AWS unless it names another cloud", () =>
      assert.deepEqual(
        [undefined, "aws", "gce"].map((cloudProvider) => release({ cloudProvider }).isOnAws),
        [true, true, false],
      ));

    it("takes groups from both kinds of extra flag, and from no flag of a similar name", () => {
      const extraArgs = { nodes_1: "1:4:web", "max-nodes": UNKNOWN, "nodes-spare": UNKNOWN, v: UNKNOWN };
      const autoscaler = release({ extraArgs, customArgs: ["--nodes=0:9:jobs:spot"] });
      assert.deepEqual(groupsOf(autoscaler), [
        ["web", 1, 4],
        ["jobs:spot", 0, 9],
      ]);
      assert.equal(autoscaler.groups[1].max.path, "the maximum in values.customArgs[0]");
      assert.equal(autoscaler.isComplete, true);
    });

    it("reads one tag that is given without a list", () =>
      assert.deepEqual(release({ autoDiscovery: { clusterName: "shop", tags: "team=a=b" } }).discoveries, [
        { tags: [{ key: "team", value: "a=b" }], cluster: undefined, takesManagedGroups: false },
      ]));

    for (const [title, autoDiscovery, isComplete, awaitsClusterName] of [
      ["no cluster", {}, true, false],
      ["tags but no cluster", { tags: ["team"] }, true, false],
      ["a cluster that is not known yet", { clusterName: UNKNOWN }, true, true],
      ["such a cluster, and tags of its own", { clusterName: UNKNOWN, tags: ["team"] }, false, false],
      ["a tag that is not known yet", { clusterName: "shop", tags: ["team", UNKNOWN] }, false, false],
      ["a tag that Helm fills in", { clusterName: "shop", tags: ["{{ .Release.Name }}"] }, false, false],
    ] as const) {
      it(`discovers no group with ${title}`, () =>
        assert.deepEqual(release({ autoDiscovery }), {
          isOnAws: true,
          input: "values",
          groups: [],
          discoveries: [],
          awaitsClusterName,
          isComplete,
        }));
    }
  });

  describe("as a Deployment", () => {
    it("is known by its image alone", () =>
      assert.deepEqual(deployment({ args: ["--v=4", "--skip-nodes-with-system-pods"] }), {
        isOnAws: false,
        input: "spec",
        groups: [],
        discoveries: [],
        awaitsClusterName: false,
        isComplete: true,
      }));

    it("is no other kind of workload", () =>
      assert.equal(deployment({}, "kubernetes:batch/v1:Job"), undefined));

    it("reads a flag's value from the next word", () => {
      const autoscaler = deployment({ args: ["--cloud-provider", "aws", "--nodes", "1:4:web"] });
      assert.equal(autoscaler.isOnAws, true);
      assert.deepEqual(groupsOf(autoscaler), [["web", 1, 4]]);
    });

    for (const [title, args] of [
      ["flags that are not known yet", UNKNOWN],
      ["a value that is not known yet", ["--nodes", UNKNOWN]],
      ["a value from the environment", ["--nodes=1:4:$(GROUP)"]],
    ] as const) {
      it(`may take any group with ${title}`, () => {
        const { groups, isComplete } = deployment({ args });
        assert.deepEqual({ groups, isComplete }, { groups: [], isComplete: false });
      });
    }

    for (const [tags, takesManagedGroups] of [
      ["k8s.io/cluster-autoscaler/enabled=true,k8s.io/cluster-autoscaler/shop=owned", true],
      ["kubernetes.io/cluster/shop=owned", true],
      ["kubernetes.io/cluster/shop=shared", false],
    ] as const) {
      it(`${takesManagedGroups ? "finds" : "misses"} EKS's managed groups by ${tags}`, () => {
        const [discovery] = deployment({ args: [DISCOVERY + tags] }).discoveries;
        assert.deepEqual([discovery.cluster, discovery.takesManagedGroups], ["shop", takesManagedGroups]);
      });
    }
  });
});
