import { editSafe, kept } from "../../support/findings";
import { nodeGroup, scaling } from "../../support/resources";
import { ending, judges, stepsOf } from "../../support/steps";
import { ofType } from "../../support/table";

const launchTemplate = { name: "nodes", version: "1" };

describe("a replacement that the cloud refuses", () => {
  const named = nodeGroup({ nodeGroupName: "work", launchTemplate, ...scaling(1, 6, 9) });
  const replacing = (resource, edit) =>
    stepsOf(resource, { edit, replaceReasons: Object.keys(edit).slice(0, 1) });
  const replaced = (reason) =>
    editSafe("replaced", {
      what: "pool",
      nodes: 6,
      reasons: [reason],
      counts: [],
      deletesFirst: true,
      ...ending(6, 0),
    });
  const left = editSafe("leftWithout", { what: "pool", nodes: 6 });
  judges(
    "a named group that gets a disk size",
    replacing(named, { diskSize: 80 }),
    replaced("diskSize"),
    left.says(
      "The update deletes the pool and its 6 nodes first, and the new one is then refused. That leaves the cluster without the pool. The other finding on this resource says why. To keep it, undo that edit. --accept does not lift this one.",
    ),
  );
  judges(
    "one that gets sizes which are refused",
    replacing(named, { capacityType: "SPOT", ...scaling(7, 6, 9) }),
    replaced("capacityType"),
    left,
  );
  judges(
    "one that EKS takes, only as a loss",
    replacing(named, { capacityType: "SPOT" }),
    replaced("capacityType"),
  );
});

describe("an edit of a launch template", () => {
  const template = ofType("aws:ec2/launchTemplate:LaunchTemplate")({ name: "nodes" }, { name: "nodes" });
  const withSpot = stepsOf(template, {
    stored: { latestVersion: 1 },
    edit: { instanceMarketOptions: { marketType: "spot" } },
  });
  const group = nodeGroup({ launchTemplate, ...scaling(1, 6, 9) });
  judges("a version that the group does not take", [...withSpot, ...stepsOf(group)]);
  judges(
    "one that it takes",
    [...withSpot, ...stepsOf(group, { edit: { launchTemplate: { version: "2" } } })],
    editSafe("refusedInTemplate", { kind: "spot", path: "instanceMarketOptions", template: "nodes" }),
    kept("recycled", { paths: ["launchTemplate.version"], nodes: 6, isInCluster: false }),
  );
});

describe("a new version in aws-native", () => {
  const group = ofType("aws-native:eks:Nodegroup")({
    version: "1.32",
    labels: { tier: "a" },
    ...scaling(1, 6, 9),
  });
  judges(
    "together with a label",
    stepsOf(group, { edit: { version: "1.33", labels: { tier: "b" } } }),
    editSafe("versionNotAlone", { paths: ["version"], others: ["labels"] }).says(
      "The update will fail: AWS refuses to change a group's version together with anything else. It changes version, and also labels. Apply the other changes first, and then the version alone, which rolls the nodes.",
    ),
  );
  const rolled = (...paths) => kept("recycled", { paths, nodes: 6, isInCluster: false });
  judges(
    "together with its release, only as a roll",
    stepsOf(group, { edit: { version: "1.33", releaseVersion: "1.33.5-20251016" } }),
    rolled("version", "releaseVersion"),
  );
  judges(
    "the same edit in aws, only as a roll",
    stepsOf(nodeGroup(group.inputs), { edit: { version: "1.33", labels: { tier: "b" } } }),
    rolled("version"),
  );
});

describe("the list of pools in azure-native", () => {
  const pool = (name, vmSize = "Standard_D2s_v5") => ({ name, mode: "System", count: 3, vmSize });
  const listing = (...agentPoolProfiles) => ({ agentPoolProfiles });
  const cluster = (more = {}, type = "azure-native:containerservice:ManagedCluster") =>
    ofType(type)(listing(pool("system")), more);
  const both = listing(pool("system"), pool("jobs"));
  judges(
    "an added pool",
    stepsOf(cluster(), { edit: both }),
    editSafe("poolAddedInline", { names: ["jobs"] }).says(
      'The update will fail: it adds "jobs" to agentPoolProfiles, and AKS adds no pool through an update of the cluster. To keep the cluster, undo that edit, and declare the pool that you want as a resource of its own.',
    ),
  );
  judges(
    "a pool that the cluster already has",
    stepsOf(cluster(), { stored: both, edit: { ...both, dnsPrefix: "a" } }),
  );

  const larger = { edit: listing(pool("system", "Standard_D4s_v5")) };
  judges(
    "a new vmSize",
    stepsOf(cluster(), larger),
    kept("inlineSizeChanged", { path: "agentPoolProfiles[0].vmSize" }).says(
      "The update may fail: it changes agentPoolProfiles[0].vmSize, which AKS refuses before version 2026-01-02-preview of its API. To keep those nodes, undo that edit, and declare the pool that you want as a resource of its own.",
    ),
  );
  judges(
    "the same under an API that takes it",
    stepsOf(cluster({}, "azure-native:containerservice/v20260102preview:ManagedCluster"), larger),
  );

  const stale = stepsOf(cluster({ ignoreChanges: ["agentPoolProfiles"] }), {
    live: listing(pool("system2")),
    edit: { disableLocalAccounts: true },
  });
  judges(
    "an ignored list that names a pool which is gone",
    stale,
    kept("ignoredPoolGone", { names: ["system"] }).says(
      'The update may fail: it sends the ignored agentPoolProfiles from state, and the cluster no longer has "system". Refresh this resource alone, before the update. Run `pulumi refresh --stack dev --target urn:pulumi:dev::shop::azure-native:containerservice:ManagedCluster::subject`.',
    ),
  );
  judges("the same in an update that refreshes", { steps: stale, willRefresh: true });
});
