import { UNKNOWN } from "../../../testing";
import { canScale, compatible } from "../../support/findings";
import { aksPool, gkeCluster, gkePool, nodeGroup } from "../../support/resources";
import { judges, stepsOf } from "../../support/steps";
import { finds, ofType, passes } from "../../support/table";

describe("the name of a pool", () => {
  const refused = (cloud, name, rule, more = {}) =>
    compatible("nameRefused", { cloud, path: "name", name, rule, ...more });
  const LINUX = "at most 12 lower-case letters and digits, with a letter first";
  finds(
    "7 characters on Windows",
    aksPool({ name: "winpool", osType: "Windows", nodeCount: 1 }),
    refused(
      "AKS",
      "winpool",
      "at most 6 lower-case letters and digits, with a letter first, since it runs Windows",
    ).says(
      'name is "winpool", which AKS refuses. If the pool exists, keep the name that it runs with, and add a second pool for the new settings. If the pool is new, set name to a name of at most 6 lower-case letters and digits, with a letter first, since it runs Windows.',
    ),
  );
  finds(
    "a name that Pulumi made too long",
    ofType("azure-native:containerservice:AgentPool")({ agentPoolName: "subject1a2b3c4d", count: 1 }),
    refused("AKS", "subject1a2b3c4d", LINUX, { path: "agentPoolName", isMadeUp: true }).says(
      'agentPoolName is "subject1a2b3c4d", which AKS refuses. Pulumi made it from the resource\'s name and a suffix. If the pool exists, keep the name that it runs with, and add a second pool for the new settings. If the pool is new, set agentPoolName to a name of at most 12 lower-case letters and digits, with a letter first.',
    ),
  );
  finds(
    "41 characters on GKE",
    gkePool({ name: "a".repeat(41), nodeCount: 1 }),
    refused(
      "GKE",
      "a".repeat(41),
      "at most 40 lower-case letters, digits and hyphens, with a letter first and no hyphen last",
    ),
  );
  passes("names at the limits", [
    aksPool({ name: "winpoo", osType: "Windows", nodeCount: 1 }, { name: "a" }),
    aksPool({ name: "a".repeat(12), nodeCount: 1 }, { name: "b" }),
    gkePool({ name: "a".repeat(40), nodeCount: 1 }, { name: "c" }),
    nodeGroup({ nodeGroupName: `1_${"A".repeat(61)}` }),
  ]);

  const pool = { name: "work", nodeCount: 1 };
  finds(
    "two inline pools of one name",
    gkeCluster({ nodePools: [pool, pool] }),
    compatible("nameTaken", {
      cloud: "GKE",
      path: "nodePools[1].name",
      name: "work",
      holder: "the pool at nodePools[0].name",
    }).says(
      'nodePools[1].name is "work", which the pool at nodePools[0].name has too. GKE refuses a second pool of that name in a cluster. If the pool exists, keep the name that it runs with, and add a second pool for the new settings. If the pool is new, set nodePools[1].name to a name that no other pool has.',
    ),
  );
  finds(
    "a pool with the name of an inline one",
    [gkeCluster({ nodePools: [pool] }, { name: "shop" }), gkePool(pool)],
    canScale("nameTaken", { cloud: "GKE", path: "name", name: "work", holder: '"shop"' }),
  );

  const group = (name, inputs = {}, more = {}) =>
    nodeGroup({ clusterName: "shop", nodeGroupName: "work", ...inputs }, { name, ...more });
  const taken = (holder, on) =>
    canScale("nameTaken", { cloud: "EKS", path: "nodeGroupName", name: "work", holder }, on);
  finds(
    "the new one of two groups",
    [group("a"), group("b", {}, { outputs: { arn: "arn" } })],
    taken('"b"', "a"),
  );
  const awaiting = (name) =>
    group(name, { clusterName: UNKNOWN }, { propertyDependencies: { clusterName: ["cluster"] } });
  finds(
    "two groups of a cluster that is yet to be named",
    [ofType("aws:eks/cluster:Cluster")({ name: UNKNOWN }, { name: "cluster" }), awaiting("a"), awaiting("b")],
    taken('"a"', "b"),
  );
  passes("one name in two clusters", [group("a"), group("b", { clusterName: "other" })]);
  passes("one name in two regions", [
    group("a", { region: "us-east-1" }),
    group("b", { region: "eu-west-1" }),
  ]);
  passes("one name in clusters that are not known", [
    group("a", { clusterName: UNKNOWN }),
    group("b", { clusterName: UNKNOWN }),
  ]);
  passes("one name under two providers", [
    ofType("pulumi:providers:aws")({ profile: "other" }, { name: "other" }),
    group("a"),
    group("b", {}, { provider: "other" }),
  ]);
  passes("an AgentPool that manages an inline pool", [
    ofType("azure-native:containerservice:ManagedCluster")(
      { resourceName: "shop", agentPoolProfiles: [{ name: "work", count: 1 }] },
      { name: "shop" },
    ),
    ofType("azure-native:containerservice:AgentPool")({
      resourceName: "shop",
      agentPoolName: "work",
      count: 1,
    }),
  ]);
  judges("two resources that already share a pool", [...stepsOf(group("a")), ...stepsOf(group("b"))]);
});
