import { grouped } from "../../../core/groups";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { nodePools, stackPools } from "../../node-pools";
import { autoModeSwitch } from "../../node-pools/aws/auto-mode";
import { cloudFormation } from "../../node-pools/aws/cloudformation";
import { KARPENTER_POOL } from "../../node-pools/karpenter";
import type { Links } from "../../../core/links";
import type { Obstacle } from "../obstacles";
import { repelsSystemPods } from "../taints";
import { CLUSTER, clusterAt, GROUP, type Group } from "./groups";

// Whether an EKS cluster has a node for CoreDNS. Any sign of nodes that cannot be read keeps this silent.

export const ADD_ONS = ["aws:eks/addon:Addon", "aws-native:eks:Addon"];
export const FARGATE_PROFILES = ["aws:eks/fargateProfile:FargateProfile", "aws-native:eks:FargateProfile"];
const TEMPLATES = Object.keys(cloudFormation);

export function* noNodeForSystemPods(
  groups: readonly Group[],
  links: Links,
  context: ReaderContext,
): Iterable<Obstacle> {
  const clusterOf = (resource: Resource): unknown[] => [
    clusterAt(resource, resource.inputs.at("clusterName"), links),
  ];
  const byCluster = grouped(groups, ({ cluster }) => [cluster]);
  const onFargate = grouped(links.ofType(FARGATE_PROFILES), clusterOf);
  const hasUnplacedNodes =
    byCluster.has(undefined) ||
    onFargate.has(undefined) ||
    links.hasLeftOut([...GROUP.types, ...FARGATE_PROFILES, ...TEMPLATES, KARPENTER_POOL]) ||
    links.ofType(TEMPLATES).some((stack) => mayHoldGroups(stack, context)) ||
    links
      .ofType([KARPENTER_POOL])
      .some(({ inputs }) => !repelsSystemPods(inputs.at("spec", "template", "spec", "taints")));
  if (hasUnplacedNodes) return;

  const dnsAddOns = links.ofType(ADD_ONS).filter(({ inputs }) => inputs.at("addonName").string === "coredns");
  const dnsByCluster = grouped(dnsAddOns, clusterOf);
  const isAnyOnlyNamed = [...byCluster.keys(), ...onFargate.keys()].some((key) => typeof key === "string");
  for (const cluster of links.ofType(CLUSTER.types)) {
    // A name that matches no cluster may be that of one whose own name is not known.
    if (isAnyOnlyNamed && CLUSTER.nameOf(cluster).name === undefined) continue;
    const hasHybridNodes = !cluster.inputs.at("remoteNetworkConfig").isAbsent;
    if (onFargate.has(cluster) || autoModeSwitch(cluster).flag !== false || hasHybridNodes) continue;
    const [own, dns] = [byCluster.get(cluster) ?? [], dnsByCluster.get(cluster)?.[0]];
    const isAllTainted =
      own.length > 0 && own.every(({ resource }) => repelsSystemPods(resource.inputs.at("taints")));
    if (isAllTainted && !mayTolerate(dns))
      yield { id: "everyPoolTainted", data: { pools: own.length }, on: cluster };
    // An add-on that has an ARN has come up, whatever size the groups started with.
    if (
      dns !== undefined &&
      dns.outputs?.at("arn").string === undefined &&
      own.every((group) => isEmpty(group, context))
    )
      yield { id: "noNodeForDns", data: { groups: own.length }, on: dns };
  }
}

function mayHoldGroups(stack: Resource, { read }: ReaderContext): boolean {
  return stack.inputs.at("templateBody").string === undefined || read(nodePools, stack).length > 0;
}

function mayTolerate(addOn: Resource | undefined): boolean {
  const values = addOn?.inputs.at("configurationValues");
  return values !== undefined && (values.isUnknown || values.string?.includes("tolerations") === true);
}

function isEmpty({ resource, pool }: Group, { read }: ReaderContext): boolean {
  return pool.desired?.value === 0 && (read(stackPools, resource)[0]?.state?.desired?.value ?? 0) === 0;
}
