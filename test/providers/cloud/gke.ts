import {
  Api,
  type Call,
  checkStep,
  found,
  type Refusal,
  refuseIf,
  type Reply,
  sum,
  unsupported,
} from "./api";
import { checkCluster, checkPool, checkPoolIn } from "./gke-rules";

const DONE = { name: "operation", status: "DONE" };
const NODE_CONFIG = {
  machineType: "e2-medium",
  diskSizeGb: 100,
  diskType: "pd-balanced",
  imageType: "COS_CONTAINERD",
  serviceAccount: "default",
};

/**
 * Clusters, node pools, and Compute Engine's groups behind them. A cluster whose name starts with "host"
 * always exists. A name is a cluster's, a pool's, or "cluster/pool".
 */
export class Gke extends Api {
  private readonly clusters = new Map();
  /** Each pool's nodes, zone by zone. */
  private readonly sizes = new WeakMap<object, Record<string, number>>();

  find = (name: string) => this.clusters.get(name) ?? this.poolsOf(name)[0];
  nodes = (name: string) => sum(this.poolsOf(name).flatMap((pool) => Object.values(this.sizes.get(pool))));

  /** As the autoscaler does. */
  scale(name: string, perZone: number) {
    for (const pool of this.poolsOf(name)) this.setSize(pool, perZone);
  }

  /** As `gcloud container clusters resize` can, which also rewrites the initial count. */
  resize(name: string, perZone: number) {
    this.scale(name, perZone);
    for (const pool of this.poolsOf(name)) pool.initialNodeCount = perZone;
  }

  /** Use `{}` to switch it off, and undefined to leave the key out of replies as well. */
  setAutoscaling(name: string, autoscaling: object | undefined) {
    for (const pool of this.poolsOf(name)) pool.autoscaling = autoscaling;
  }

  protected refusal({ status, message }: Refusal): Reply {
    return { status, body: { error: { code: status, message } } };
  }

  protected answer({ method, path, text }: Call): Reply {
    const [route, verb = method] = path.split(":");
    const [service, , , project, , location, kind, name, pools, poolName] = route.split("/");
    if (service === "compute") return { body: this.instanceGroups(location, name) };
    if (kind === "operations") return { body: DONE };

    const request = text === "" ? {} : JSON.parse(text);
    if (name === undefined) return { body: this.addCluster(project, location, request.cluster) };
    if (name.startsWith("host") && !this.clusters.has(name))
      this.addCluster(project, location, { name, nodePools: [] });
    const cluster = found(this.clusters.get(name), name);
    const result =
      pools === undefined
        ? this.onCluster(verb, cluster, request)
        : this.onPools(verb, cluster, poolName, request);
    return { body: withoutZeros(result) };
  }

  private onCluster(verb: string, cluster, { update }) {
    if (verb === "GET") return { ...cluster, nodeConfig: cluster.nodePools[0]?.config };
    if (verb === "DELETE") {
      this.clusters.delete(cluster.name);
      this.deleted.push(cluster.name);
    } else if (update?.desiredNodePoolAutoscaling) {
      const { desiredNodePoolId: name, desiredNodePoolAutoscaling: autoscaling } = update;
      this.change(poolIn(cluster, name), { autoscaling: autoscaling.enabled ? autoscaling : {} });
    } else if (update?.desiredMasterVersion) {
      checkStep(cluster.currentMasterVersion, update.desiredMasterVersion);
      for (const pool of cluster.nodePools)
        checkPoolIn({ currentMasterVersion: update.desiredMasterVersion }, pool);
      cluster.currentMasterVersion = update.desiredMasterVersion;
    } else if (update?.desiredClusterAutoscaling) {
      checkCluster({ nodePools: [], autoscaling: update.desiredClusterAutoscaling });
      cluster.autoscaling = update.desiredClusterAutoscaling;
    } else unsupported(`${verb} ${JSON.stringify(update)}`);
    return DONE;
  }

  private onPools(verb: string, cluster, name: string | undefined, request) {
    if (name === undefined && verb === "GET") return { nodePools: cluster.nodePools };
    if (name === undefined) {
      refuseIf(cluster.autopilot?.enabled, "Autopilot node pools cannot be accessed or modified");
      return this.addPool(cluster, request.nodePool);
    }
    const pool = poolIn(cluster, name);
    if (verb === "GET") return pool;
    if (verb === "DELETE") {
      cluster.nodePools = cluster.nodePools.filter((each) => each !== pool);
      this.deleted.push(`${cluster.name}/${name}`);
    } else if (verb === "setSize") this.setSize(pool, request.nodeCount ?? 0);
    else if (verb === "setManagement") this.change(pool, { management: request.management });
    else if (request.nodeVersion) this.change(pool, { version: request.nodeVersion });
    else if (request.upgradeSettings) this.change(pool, { upgradeSettings: request.upgradeSettings });
    else if (request.locations) this.move(cluster, pool, request.locations);
    else unsupported(`${verb} ${JSON.stringify(request)}`);
    return DONE;
  }

  private addCluster(project: string, location: string, request) {
    refuseIf(this.clusters.has(request.name), "the cluster already exists");
    checkCluster(request);
    const zones = /-[a-z]$/.test(location)
      ? [location]
      : ["a", "b", "c"].map((zone) => `${location}-${zone}`);
    const cluster = {
      locations: zones,
      legacyAbac: {},
      ...request,
      project,
      location,
      currentMasterVersion: request.initialClusterVersion,
      endpoint: "192.0.2.1",
      status: "RUNNING",
      networkConfig: { ...request.networkConfig, network: `projects/${project}/global/networks/default` },
      nodePools: [],
    };
    const { initialNodeCount, nodeConfig: config } = request;
    for (const pool of request.nodePools ?? [{ name: "default-pool", initialNodeCount, config }])
      this.addPool(cluster, pool);
    this.clusters.set(cluster.name, cluster);
    return DONE;
  }

  private addPool(cluster, request) {
    refuseIf(
      cluster.nodePools.some(({ name }) => name === request.name),
      "the node pool already exists",
    );
    checkPool(request);
    const pool = {
      management: { autoRepair: true, autoUpgrade: true },
      networkConfig: {},
      version: cluster.currentMasterVersion,
      upgradeSettings: { maxSurge: 1, strategy: "SURGE" },
      ...request,
      config: { ...NODE_CONFIG, ...request.config },
      status: "RUNNING",
    };
    checkPoolIn(cluster, pool);
    this.move(cluster, pool, request.locations ?? cluster.locations);
    cluster.nodePools.push(pool);
    return DONE;
  }

  private change(pool, changes: object) {
    checkPool({ ...pool, ...changes });
    checkPoolIn(
      [...this.clusters.values()].find(({ nodePools }) => nodePools.includes(pool)),
      { ...pool, ...changes },
    );
    Object.assign(pool, changes);
  }

  private move(cluster, pool, zones: string[]) {
    const old = this.sizes.get(pool);
    this.sizes.set(
      pool,
      Object.fromEntries(zones.map((zone) => [zone, old?.[zone] ?? pool.initialNodeCount ?? 0])),
    );
    pool.locations = zones;
    pool.instanceGroupUrls = zones.map(
      (zone) =>
        `https://compute.example.test/compute/v1/projects/${cluster.project}/zones/${zone}/instanceGroupManagers/${cluster.name}-${pool.name}`,
    );
  }

  private setSize(pool, perZone: number) {
    refuseIf(perZone < 0, "a size is negative");
    this.sizes.set(pool, Object.fromEntries(pool.locations.map((zone) => [zone, perZone])));
  }

  private poolsOf(name: string) {
    return [...this.clusters.values()].flatMap((cluster) =>
      cluster.nodePools.filter((pool) =>
        [cluster.name, pool.name, `${cluster.name}/${pool.name}`].includes(name),
      ),
    );
  }

  private instanceGroups(zone: string, name: string | undefined) {
    const items = [...this.clusters.values()]
      .flatMap((cluster) => cluster.nodePools)
      .filter((pool) => pool.locations.includes(zone))
      .map((pool) => {
        const selfLink = pool.instanceGroupUrls[pool.locations.indexOf(zone)];
        return {
          name: selfLink.split("/").at(-1),
          selfLink,
          instanceGroup: selfLink,
          targetSize: this.sizes.get(pool)[zone],
        };
      });
    return name === undefined
      ? { items }
      : found(
          items.find((group) => group.name === name),
          name,
        );
  }
}

const poolIn = (cluster, name: string) =>
  found(
    cluster.nodePools.find((pool) => pool.name === name),
    name,
  );

/** GKE leaves 0 and false out of its replies. Compute Engine does not. */
const withoutZeros = (reply: object) =>
  JSON.parse(JSON.stringify(reply, (_key, value) => (value === 0 || value === false ? undefined : value)));
