import {
  Api,
  type Call,
  checkRange,
  checkSkew,
  checkStep,
  found,
  minorOf,
  type Refusal,
  refuseIf,
  type Reply,
  sum,
} from "./api";

/**
 * Clusters and their agent pools. A cluster whose name starts with "host" always exists. A name is a
 * cluster's, a pool's, or "cluster/pool".
 */
export class Aks extends Api {
  private readonly clusters = new Map();
  /** By "cluster/pool". */
  private readonly pools = new Map();

  /** A pool, or a cluster's first pool. */
  find = (name: string) => this.poolsOf(name)[0];
  nodes = (name: string) => sum(this.poolsOf(name).map(({ count }) => count));

  /** As the autoscaler does, or `az aks nodepool update`. */
  scale(name: string, count: number, settings = {}) {
    for (const pool of this.poolsOf(name)) Object.assign(pool, { count }, settings);
  }

  protected refusal({ status, message }: Refusal): Reply {
    return { status, body: { error: { code: status === 404 ? "NotFound" : "InvalidParameter", message } } };
  }

  protected answer({ method, path, text, headers }: Call): Reply {
    if (path === "operation") return { headers: { "retry-after": "0" }, body: { status: "Succeeded" } };
    const [cluster, part, pool] = path.split("/managedClusters/")[1].split("/");
    if (part?.startsWith("listCluster")) return { body: { kubeconfigs: [] } };
    if (part === "availableAgentPoolVersions") return { body: this.versionsFor(cluster) };
    if (part === "maintenanceConfigurations") found(undefined, path);

    // Without an operation to poll, the provider waits ten seconds after each change.
    const operation = {
      "azure-asyncoperation": `https://${headers.host}/subscriptions/operation`,
      "retry-after": "0",
    };
    const name = pool === undefined ? cluster : `${cluster}/${pool}`;
    if (method === "DELETE") {
      this.remove(name);
      return { status: 202, headers: operation, body: {} };
    }
    if (method === "PUT" && pool === undefined) this.putCluster(name, JSON.parse(text));
    else if (method === "PUT") this.putPool(name, JSON.parse(text).properties);

    const resource =
      pool === undefined ? this.cluster(name) : { properties: found(this.pools.get(name), name) };
    const properties = { ...resource.properties, provisioningState: "Succeeded" };
    return {
      headers: method === "PUT" ? operation : {},
      body: { ...resource, id: `/subscriptions/${path}`, name: pool ?? cluster, properties },
    };
  }

  private cluster(name: string) {
    if (name.startsWith("host"))
      return { properties: { agentPoolProfiles: [{ name: "system", type: "VirtualMachineScaleSets" }] } };
    const cluster = found(this.clusters.get(name), name);
    return { ...cluster, properties: { ...cluster.properties, agentPoolProfiles: this.poolsOf(name) } };
  }

  private versionsFor(name: string) {
    const plane = minorOf(this.cluster(name).properties.kubernetesVersion);
    const agentPoolVersions = [0, 1, 2, 3].map((behind) => ({ kubernetesVersion: `1.${plane - behind}.1` }));
    return { properties: { agentPoolVersions } };
  }

  private putCluster(name: string, cluster) {
    const { kubernetesVersion: version, agentPoolProfiles } = cluster.properties;
    checkStep(this.clusters.get(name)?.properties.kubernetesVersion, version);
    for (const pool of [...agentPoolProfiles, ...this.poolsOf(name)])
      checkSkew(pool.orchestratorVersion, version, 3);
    cluster.properties.currentKubernetesVersion = version;
    if (!this.clusters.has(name))
      for (const pool of agentPoolProfiles) this.putPool(`${name}/${pool.name}`, pool);
    this.clusters.set(name, cluster);
  }

  private putPool(key: string, request) {
    const old = this.pools.get(key);
    const pool = { ...request, name: key.split("/")[1], count: request.count ?? old?.count ?? 0 };
    pool.currentOrchestratorVersion = pool.orchestratorVersion;
    refuseIf(
      pool.osType === "Windows" && pool.name.length > 6,
      "a Windows pool's name has at most 6 characters",
    );
    checkPool(pool, old === undefined);
    this.pools.set(key, pool);
  }

  private remove(name: string) {
    this.clusters.delete(name);
    for (const key of this.keysOf(name)) this.pools.delete(key);
    this.deleted.push(name);
  }

  private keysOf(name: string) {
    return [...this.pools.keys()].filter((key) => key === name || key.split("/").includes(name));
  }

  private poolsOf(name: string) {
    return this.keysOf(name).map((key) => this.pools.get(key));
  }
}

function checkPool(pool, isNew: boolean) {
  const { count, minCount = 0, maxCount = 0, enableAutoScaling } = pool;
  refuseIf(Math.max(count, maxCount) > 1000, "a size is above 1000");
  if (enableAutoScaling) {
    refuseIf(maxCount === 0, "autoscaling needs a maximum");
    // A pool that exists may be given bounds that its count is outside.
    checkRange(minCount, isNew ? count : undefined, maxCount);
  } else refuseIf(minCount + maxCount > 0, "bounds need autoscaling");

  if (pool.mode !== "System") return;
  refuseIf(count < 1 || (enableAutoScaling && minCount < 1), "a System pool needs at least 1 node");
  refuseIf(
    pool.scaleSetPriority === "Spot" || pool.osType === "Windows",
    "a System pool runs regular Linux nodes",
  );
}
