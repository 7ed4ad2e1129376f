import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

// What a change does. It replaces the resource unless the real provider is known to make it in place, so a test
// that says "nothing is replaced" fails on any property that nobody has looked up.

export type Properties = Readonly<Record<string, unknown>>;

const AKS_SIZES = "(count|minCount|maxCount|enableAutoScaling|mode|upgradeSettings)";

/** By type, the paths that change in place, from each provider's source. A path covers those under it. */
const IN_PLACE: Readonly<Record<string, string>> = {
  "aws:autoscaling/group:Group": "minSize|desiredCapacity|maxSize|tags",
  "aws:cloudformation/stack:Stack": "templateBody|tags",
  "aws:eks/cluster:Cluster": "computeConfig|kubernetesNetworkConfig.elasticLoadBalancing|storageConfig",
  "aws:eks/nodeGroup:NodeGroup": "scalingConfig|labels|tags",
  "aws:lambda/function:Function": "code|environment",
  "aws-native:eks:Cluster": "storageConfig",
  "aws-native:eks:Nodegroup": "scalingConfig|labels|version",
  "azure-native:containerservice:AgentPool": AKS_SIZES,
  "azure-native:containerservice:ManagedCluster": "agentPoolProfiles|disableLocalAccounts",
  "command:local:Command": "create|update|delete|dir",
  "command:remote:Command": "create|update|delete",
  "digitalocean:index/kubernetesNodePool:KubernetesNodePool": "nodeCount|autoScale|minNodes|maxNodes",
  "docker:index/image:Image": "build",
  "docker-build:index:Image": "context|dockerfile",
  "gcp:compute/autoscaler:Autoscaler": "autoscalingPolicy",
  "gcp:compute/instanceGroupManager:InstanceGroupManager": "targetSize",
  "gcp:container/cluster:Cluster": "clusterAutoscaling",
  "gcp:container/nodePool:NodePool": "nodeCount|autoscaling|upgradeSettings",
  "kubernetes:apps/v1:Deployment": "spec.template",
  "kubernetes:helm.sh/v3:Release": "chart|values",
  "kubernetes:karpenter.sh/v1:NodePool": "spec",
  "linode:index/lkeCluster:LkeCluster": "pools|externalPoolTags",
  "linode:index/lkeNodePool:LkeNodePool": "nodeCount|autoscaler|tags",
  "scaleway:kubernetes/pool:Pool": "size|minSize|maxSize",
  "pulumi:providers:aws":
    "accessKey|secretKey|token|assumeRoles|assumeRoleWithWebIdentity|sharedCredentialsFiles",
  "pulumi:providers:docker": "host|registryAuth",
  "pulumi:providers:gcp": "credentials|accessToken|impersonateServiceAccount",
};

const isObject = (value: unknown): value is Properties => typeof value === "object" && value !== null;

/** The paths at which two values differ, each as a list of keys. */
export function differences(old: unknown, next: unknown): string[][] {
  if (!isObject(old) || !isObject(next)) return isDeepStrictEqual(old ?? null, next ?? null) ? [] : [[]];
  return Object.keys({ ...old, ...next }).flatMap((key) =>
    differences(old[key], next[key]).map((path) => [key, ...path]),
  );
}

interface Edit {
  readonly olds: Properties;
  readonly news: Properties;
  /** What a relative path starts from. */
  readonly folder: string;
}

export function replaces(type: string, path: readonly string[], { olds, news, folder }: Edit): boolean {
  const dotted = path.join(".");
  // The engine itself fills in a provider's version.
  if (type.startsWith("pulumi:providers:") && dotted === "version") return false;
  if (type === "pulumi:providers:kubernetes" && path[0] === "kubeconfig")
    return serverIn(olds.kubeconfig, folder) !== serverIn(news.kubeconfig, folder);
  // The aws provider lets a cluster gain a node role, or lose it together with its built-in pools.
  if (type === "aws:eks/cluster:Cluster" && dotted === "computeConfig.nodeRoleArn") {
    const [old, next] = [olds.computeConfig, news.computeConfig] as Properties[];
    return old?.nodeRoleArn !== undefined && (next?.nodeRoleArn ?? next?.nodePools) !== undefined;
  }
  return !new RegExp(`^(${IN_PLACE[type] ?? ""})(\\.|$)`).test(dotted);
}

/** A kubeconfig is a file's name if there is such a file, and else its contents. */
function serverIn(given: unknown, folder: string): string | undefined {
  const kubeconfig = String(isObject(given) ? given.value : given);
  const file = resolve(folder, kubeconfig);
  const text = existsSync(file) ? readFileSync(file, "utf8") : kubeconfig;
  return /server: (\S+)/.exec(text)?.[1];
}
