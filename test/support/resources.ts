import type { TestResource } from "../../testing";
import { ofType } from "./table";

export const scaling = (minSize?, desiredSize?, maxSize?) => ({
  scalingConfig: { minSize, desiredSize, maxSize },
});
export const capacity = (minSize?, desiredCapacity?, maxSize?) => ({ minSize, desiredCapacity, maxSize });

export const nodeGroup = ofType("aws:eks/nodeGroup:NodeGroup");
export const autoScalingGroup = ofType("aws:autoscaling/group:Group");
export const schedule = ofType("aws:autoscaling/schedule:Schedule");
export const cloudFormation = ofType("aws:cloudformation/stack:Stack");
export const managedComponent = ofType("eks:index:ManagedNodeGroup");
export const clusterComponent = ofType("eks:index:Cluster");
export const aksPool = ofType("azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool");
export const dynamic = ofType("pulumi-nodejs:dynamic:Resource");

export const eksProvider = (version, name = "eks"): TestResource => ({
  type: "pulumi:providers:eks",
  name,
  inputs: { version },
});

/** A ManagedNodeGroup and its child. An empty request is a hidden one. */
export const managed = (request, child, more: Partial<TestResource> = {}) => [
  managedComponent(request, { name: more.name ?? "subject" }),
  nodeGroup(child, { parent: more.name ?? "subject", ...more }),
];

export const PLACE = { project: "acme", location: "europe-north1-a" };
export const GKE_POOL = { ...PLACE, cluster: "shop", name: "workers" };

export const bounds = (minNodeCount?, maxNodeCount?) => ({ autoscaling: { minNodeCount, maxNodeCount } });
export const totals = (totalMinNodeCount?, totalMaxNodeCount?) => ({
  autoscaling: { totalMinNodeCount, totalMaxNodeCount },
});

export const gkePool = (inputs, more: Partial<TestResource> = {}) =>
  ofType("gcp:container/nodePool:NodePool")({ ...GKE_POOL, ...inputs }, more);
/** A second pool of the same cluster. */
export const gkePoolNamed = (name: string, inputs) => gkePool({ ...inputs, name }, { name });
export const gkeCluster = (inputs, more: Partial<TestResource> = {}) =>
  ofType("gcp:container/cluster:Cluster")({ ...PLACE, name: "shop", ...inputs }, more);

/** A GKE pool that exists, with what a refresh found changed. */
export const deployedPool = (inputs, changes, more: Partial<TestResource> = {}) =>
  gkePool(inputs, { outputs: { ...GKE_POOL, instanceGroupUrls: ["a"], ...inputs, ...changes }, ...more });

/** A dynamic resource whose closure captures one value, in the serializer's form. */
export const capturing = (value, name = "file", more: Partial<TestResource> = {}) =>
  dynamic(
    {
      __provider: `function __f0() { with ({ ${name}: ${JSON.stringify(value)} }) { return () => ${name}; } }`,
    },
    more,
  );
