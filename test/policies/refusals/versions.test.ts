import { UNKNOWN } from "../../../testing";
import { canScale, compatible, editSafe, kept } from "../../support/findings";
import { gkeCluster, gkePool, nodeGroup } from "../../support/resources";
import { judges, stepsOf } from "../../support/steps";
import { finds, ofType, passes } from "../../support/table";

const eks = (version, more = {}) =>
  ofType("aws:eks/cluster:Cluster")({ name: "shop", version }, { name: "shop", ...more });
const group = (version) => nodeGroup({ clusterName: "shop", version });
const aks = (kubernetesVersion, orchestratorVersion?, more = {}) =>
  ofType("azure:containerservice/kubernetesCluster:KubernetesCluster")(
    { kubernetesVersion, defaultNodePool: { nodeCount: 1, orchestratorVersion } },
    more,
  );
const gke = (inputs, more = {}) => gkeCluster({ initialNodeCount: 1, ...inputs }, { name: "shop", ...more });
const skew = (cloud, version, plane, more = {}) => ({ cloud, path: "version", version, plane, ...more });
const created = (...resources) => resources.flatMap((each) => stepsOf(each, { op: "create" }));

describe("a pool and its control plane", () => {
  const path = "defaultNodePool.orchestratorVersion";
  finds(
    "a pool that is ahead",
    aks("1.33.5", "1.34.1"),
    compatible("versionSkew", skew("AKS", "1.34.1", "1.33.5", { path })).says(
      'The pool\'s defaultNodePool.orchestratorVersion is "1.34.1", and its control plane is at "1.33.5". AKS refuses a pool that is ahead of it. Set defaultNodePool.orchestratorVersion to "1.33.5", until the control plane has been raised.',
    ),
  );
  finds(
    "a patch that is ahead",
    aks("1.33.5", "1.33.6"),
    compatible("versionSkew", skew("AKS", "1.33.6", "1.33.5", { path })),
  );
  finds(
    "a pool that is too far behind",
    aks("1.33", "1.29"),
    compatible("versionSkew", skew("AKS", "1.29", "1.33", { path, mostBehind: 3 })).says(
      'The pool\'s defaultNodePool.orchestratorVersion is "1.29", and its control plane is at "1.33". AKS refuses a pool that is more than 3 minors behind it. Set defaultNodePool.orchestratorVersion to the version that the control plane runs now, which recreates the pool\'s nodes. Raise the control plane only in a later update.',
    ),
  );
  passes("three minors on AKS", aks("1.33", "1.30"));
  passes("a patch beside a bare minor", aks("1.33", "1.33.5"));
  passes("a bare minor beside a patch", aks("1.33.5", "1.33"));
  passes("an ignored control plane", aks("1.31", "1.33", { ignoreChanges: ["kubernetesVersion"] }));
  passes("an unknown control plane", aks(UNKNOWN, "1.33"));

  finds(
    "an EKS group that is ahead",
    [group("1.34"), eks("1.33")],
    canScale("versionSkew", skew("EKS", "1.34", "1.33")),
  );
  finds(
    "three minors on GKE",
    [gke({ minMasterVersion: "1.33" }), gkePool({ nodeCount: 1, version: "1.30.9-gke.1" })],
    canScale("versionSkew", skew("GKE", "1.30.9-gke.1", "1.33", { mostBehind: 2 })),
  );
  const ahead = gkePool({ nodeCount: 1, version: "1.33" });
  passes("a pool above GKE's floor", [gke({ minMasterVersion: "1.31" }), ahead]);

  const floor = gke({ minMasterVersion: "1.31" });
  judges(
    "a new pool above what GKE runs",
    [...stepsOf(floor, { stored: { masterVersion: "1.32.4" } }), ...created(ahead)],
    editSafe("versionSkew", skew("GKE", "1.33", "1.32.4")),
  );
  judges("a new pool that GKE has caught up with", [
    ...stepsOf(floor, { live: { masterVersion: "1.33.4" } }),
    ...created(ahead),
  ]);
  judges("a new group at what an ignored control plane runs", [
    ...stepsOf(eks("1.31", { ignoreChanges: ["version"] }), { live: { version: "1.33" } }),
    ...created(group("1.33")),
  ]);
  judges("a conflict that the update does not touch", [
    ...stepsOf(eks("1.34")),
    ...stepsOf(group("1.30"), { edit: { labels: { a: "b" } } }),
  ]);
  judges(
    "a control plane that leaves behind what a group runs",
    [
      ...stepsOf(eks("1.33"), { edit: { version: "1.34" } }),
      ...stepsOf(group(undefined), { stored: { version: "1.30" } }),
    ],
    editSafe("versionSkew", skew("EKS", "1.30", "1.34", { mostBehind: 3 })),
  );
});

describe("an edit of the control plane", () => {
  const skip = (cloud, path, from, to, next) => ({ cloud, path, from, to, next });
  const raised = (version, fate = {}) => stepsOf(eks("1.31"), { edit: { version }, ...fate });
  judges(
    "a skipped minor",
    raised("1.33"),
    editSafe("minorSkipped", skip("EKS", "version", "1.31", "1.33", "1.32"), "shop").says(
      'The update takes the control plane from "1.31" to "1.33", and EKS refuses to skip a minor. Set version to "1.32", and change it by one minor in each update.',
    ),
  );
  judges(
    "two minors back",
    raised("1.29"),
    editSafe("minorSkipped", skip("EKS", "version", "1.31", "1.29", "1.31"), "shop"),
  );
  judges("the next minor", raised("1.32"));
  judges("one minor back", raised("1.30"));
  judges("a cluster that was upgraded by hand", raised("1.33", { live: { version: "1.32" } }));
  judges(
    "a skip on AKS, as advice",
    stepsOf(aks("1.31.9"), { edit: { kubernetesVersion: "1.33.5" } }),
    kept("minorSkipped", {
      ...skip("AKS", "kubernetesVersion", "1.31.9", "1.33.5", "1.32"),
      maySkip: true,
    }).says(
      'The update takes the control plane from "1.31.9" to "1.33.5", and AKS refuses to skip a minor. It makes an exception for a cluster whose version is out of support. Set kubernetesVersion to "1.32", and change it by one minor in each update.',
    ),
  );
  const floored = (minMasterVersion) =>
    stepsOf(gke({ minMasterVersion: "1.30" }), {
      stored: { masterVersion: "1.32.4" },
      edit: { minMasterVersion },
    });
  judges("a floor that follows GKE", floored("1.33"));
  judges("a lower floor", floored("1.28"));
});

describe("auto-upgrade on GKE", () => {
  const off = { nodeCount: 1, management: { autoUpgrade: false } };
  const on = (channel) => ({ releaseChannel: { channel } });
  const path = "management.autoUpgrade";
  finds(
    "an inline pool on a channel",
    gkeCluster({ ...on("STABLE"), nodePools: [off] }),
    compatible("noAutoUpgradeOnChannel", { path: `nodePools[0].${path}`, channel: "STABLE" }).says(
      "nodePools[0].management.autoUpgrade is false, and the cluster is on the release channel STABLE. GKE refuses that. Set nodePools[0].management.autoUpgrade to true. GKE then upgrades the nodes by itself, except during a maintenance exclusion.",
    ),
  );
  finds(
    "a new cluster that names no channel",
    [gke({}), gkePool(off)],
    canScale("noAutoUpgradeOnChannel", { path }).says(
      "management.autoUpgrade is false, and a new cluster that names no release channel is put on one. GKE refuses that. Set management.autoUpgrade to true. GKE then upgrades the nodes by itself, except during a maintenance exclusion.",
    ),
  );
  finds(
    "a cluster that was put on one",
    [gke({}, { outputs: { id: "id", ...on("REGULAR") } }), gkePool(off)],
    canScale("noAutoUpgradeOnChannel", { path, channel: "REGULAR" }),
  );
  passes("no channel", [gke(on("UNSPECIFIED")), gkePool(off)]);
  passes("an old cluster on none", [gke({}, { outputs: { id: "id" } }), gkePool(off)]);
  judges("a new cluster that names no channel, which only the pack reports", created(gke({}), gkePool(off)));
  judges(
    "a cluster that joins a channel",
    [...stepsOf(gke(on("UNSPECIFIED")), { edit: on("RAPID") }), ...stepsOf(gkePool(off))],
    editSafe("noAutoUpgradeOnChannel", { path, channel: "RAPID" }),
  );
});
