import { either, safe } from "../../core/fix";
import { grouped } from "../../core/groups";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { CAN_SCALE, defineCheck, faultOn, type WholeStack } from "../check";
import { exemptIf } from "../fixes";
import { describeAllTainted, ELSEWHERE, repelsSystemPods } from "../taints";
import { cloudFormation } from "./cloudformation";
import { namesGroup } from "./cloudformation-template";
import { autoModeSwitch } from "./eks-cluster";
import { type Group, GROUP, groupsIn, poolOf } from "./groups";
import { clusterAt, EKS_CLUSTER } from "./links";

// Whether an EKS cluster has a node for CoreDNS. Any sign of nodes that cannot be read keeps these silent.

export const ADD_ONS = ["aws:eks/addon:Addon", "aws-native:eks:Addon"];
export const FARGATE_PROFILES = ["aws:eks/fargateProfile:FargateProfile", "aws-native:eks:FargateProfile"];
const TEMPLATES = Object.keys(cloudFormation);

export const everyPoolTainted = defineCheck({
  id: "everyPoolTainted",
  policy: CAN_SCALE,
  summary: "A cluster whose groups all have a taint that keeps system pods off",
  *findInStack(stack) {
    for (const { cluster, groups, dns } of clustersOnGroupsAlone(stack)) {
      const isAllTainted = groups.every(({ resource }) => repelsSystemPods(resource.inputs.at("taints")));
      if (groups.length > 0 && isAllTainted && !mayTolerate(dns))
        yield faultOn(cluster, { pools: groups.length });
    }
  },
  message: describeAllTainted,
});

export const noNodeForDns = defineCheck({
  id: "noNodeForDns",
  policy: CAN_SCALE,
  summary: "A new CoreDNS add-on in a cluster whose groups all start empty",
  *findInStack(stack) {
    for (const { groups, dns } of clustersOnGroupsAlone(stack)) {
      // An add-on that has an ARN has come up, whatever size the groups started with.
      if (dns === undefined || dns.outputs?.at("arn").string !== undefined) continue;
      if (groups.every((group) => isEmpty(group, stack))) yield faultOn(dns, { groups: groups.length });
    }
  },
  message: ({ groups }) => [
    `${groups === 0 ? "The cluster has no node group" : "Every node group of the cluster starts empty"}, so CoreDNS has no node to run on, and nor has an autoscaler. The update waits for this add-on, and then fails.`,
    either(
      safe("startOneGroup", "Give one group, or a new one, a desired size of at least 1."),
      exemptIf(ELSEWHERE),
    ),
  ],
});

/** Those that have no nodes but their managed groups', each with its CoreDNS add-on. */
function* clustersOnGroupsAlone({
  links,
  once,
  provisioners,
}: WholeStack): Iterable<{ cluster: Resource; groups: Group[]; dns: Resource | undefined }> {
  const clusterOf = (resource: Resource): unknown[] => [
    clusterAt(resource, resource.inputs.at("clusterName"), links),
  ];
  const byCluster = grouped(once(groupsIn), ({ cluster }) => [cluster]);
  const onFargate = grouped(links.ofType(FARGATE_PROFILES), clusterOf);
  const hasUnplacedNodes =
    byCluster.has(undefined) ||
    onFargate.has(undefined) ||
    links.hasLeftOut([...GROUP.types, ...FARGATE_PROFILES, ...TEMPLATES]) ||
    links.ofType(TEMPLATES).some(mayHoldGroups) ||
    provisioners.some((taints) => taints === null || !repelsSystemPods(taints));
  if (hasUnplacedNodes) return;

  const dnsAddOns = links.ofType(ADD_ONS).filter(({ inputs }) => inputs.at("addonName").string === "coredns");
  const dnsByCluster = grouped(dnsAddOns, clusterOf);
  const isAnyOnlyNamed = [...byCluster.keys(), ...onFargate.keys()].some((key) => typeof key === "string");
  for (const cluster of links.ofType(EKS_CLUSTER.types)) {
    // A name that matches no cluster may be that of one whose own name is not known.
    if (isAnyOnlyNamed && EKS_CLUSTER.nameOf(cluster).name === undefined) continue;
    const hasHybridNodes = !cluster.inputs.at("remoteNetworkConfig").isAbsent;
    if (onFargate.has(cluster) || autoModeSwitch(cluster).flag !== false || hasHybridNodes) continue;
    yield { cluster, groups: byCluster.get(cluster) ?? [], dns: dnsByCluster.get(cluster)?.[0] };
  }
}

function mayHoldGroups({ inputs }: Resource): boolean {
  const template = inputs.at("templateBody").string;
  return template === undefined || namesGroup(template);
}

function mayTolerate(addOn: Resource | undefined): boolean {
  const values = addOn?.inputs.at("configurationValues");
  return values !== undefined && (values.isUnknown || values.string?.includes("tolerations") === true);
}

function isEmpty({ resource, pool }: Group, context: ReaderContext): boolean {
  const inState = resource.outputs && poolOf({ ...resource, inputs: resource.outputs }, context);
  return pool.desired?.value === 0 && (inState?.desired?.value ?? 0) === 0;
}
