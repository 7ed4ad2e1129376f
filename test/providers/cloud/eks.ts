import { type Call, checkSkew, checkStep, found, refuseIf, type Reply, unsupported } from "./api";
import { JsonApi } from "./aws-protocols";
import { checkNewGroup, checkNodeGroup, checkVersion } from "./eks-rules";
import type { LaunchTemplates } from "./launch-templates";

const DEFAULTS = {
  amiType: "AL2023_x86_64_STANDARD",
  capacityType: "ON_DEMAND",
  diskSize: 20,
  instanceTypes: ["t3.medium"],
  updateConfig: { maxUnavailable: 1 },
};
const UPDATED = { body: { update: { id: "update", status: "Successful" } } };

/** Clusters and their managed node groups. A group may be in a cluster that was never created. */
export class Eks extends JsonApi {
  private readonly groups = new Map();
  private readonly clusters = new Map();

  constructor(private readonly templates: LaunchTemplates) {
    super();
  }

  find = (name: string) => this.groups.get(name);
  nodes = (name: string) => this.find(name)?.scalingConfig.desiredSize ?? 0;

  /** As the autoscaler does, or `aws eks update-nodegroup-config`. */
  scale(name: string, desiredSize: number, bounds = {}) {
    this.update(name, { scalingConfig: { desiredSize, ...bounds } });
  }

  protected answer({ method, path, text }: Call): Reply {
    if (path.includes("/updates/")) return UPDATED;
    const [, clusterName, part, name, action] = path.split("/");
    if (part !== "node-groups") return this.onCluster(clusterName, part, JSON.parse(text || "{}"));
    if (method === "POST" && name === undefined) return this.create({ ...JSON.parse(text), clusterName });
    if (action === "update-config") return this.update(name, JSON.parse(text));
    if (action === "update-version") return this.upgrade(found(this.find(name), name), JSON.parse(text));
    if (action !== undefined) return unsupported(path);

    const nodegroup = found(this.find(name), name);
    if (method === "DELETE") {
      this.groups.delete(name);
      this.deleted.push(name);
    }
    return { body: { nodegroup } };
  }

  private create(request): Reply {
    refuseIf(this.groups.has(request.nodegroupName), "the node group already exists");
    const [{ launchTemplate, data }, plane] = [
      this.templateOf(request),
      this.clusters.get(request.clusterName)?.version,
    ];
    checkNewGroup(request, data, plane);
    const ofTemplate = launchTemplate && {
      diskSize: undefined,
      instanceTypes: undefined,
      ...(data.ImageId && { amiType: "CUSTOM" }),
    };
    const group = {
      ...DEFAULTS,
      ...ofTemplate,
      version: plane,
      ...request,
      launchTemplate,
      status: "ACTIVE",
    };
    return { body: { nodegroup: this.save(group) } };
  }

  private upgrade(group, { version, releaseVersion, ...request }): Reply {
    const { launchTemplate = group.launchTemplate, data } = this.templateOf(request);
    checkVersion(
      { version, releaseVersion, amiType: group.amiType },
      data,
      this.clusters.get(group.clusterName)?.version,
    );
    this.save({ ...group, launchTemplate, version: version ?? group.version, releaseVersion });
    return UPDATED;
  }

  /** EKS keeps the number that an alias stands for. */
  private templateOf({ launchTemplate: given }) {
    if (given === undefined) return { data: {} };
    const name = given.name ?? given.id.replace(/^lt-/, "");
    const { number, data } = this.templates.version(name, given.version);
    return { launchTemplate: { id: `lt-${name}`, name, version: String(number) }, data };
  }

  private onCluster(name: string | undefined, action: string | undefined, request): Reply {
    if (name === undefined)
      this.clusters.set(request.name, {
        ...request,
        arn: `arn:aws:eks:us-east-1:123456789012:cluster/${request.name}`,
        createdAt: 0,
        status: "ACTIVE",
      });
    const cluster = found(this.clusters.get(name ?? request.name), name);
    if (action === undefined) return { body: { cluster } };
    checkStep(cluster.version, request.version);
    for (const group of this.groups.values())
      if (group.clusterName === name) checkSkew(group.version, request.version, 3);
    cluster.version = request.version;
    return UPDATED;
  }

  private update(
    name: string,
    { scalingConfig, updateConfig, labels }: Record<string, Record<string, object | number>>,
  ) {
    const group = found(this.find(name), name);
    this.save({
      ...group,
      scalingConfig: { ...group.scalingConfig, ...scalingConfig },
      updateConfig: updateConfig ?? group.updateConfig,
      labels: Object.assign({}, group.labels, labels?.addOrUpdateLabels),
    });
    return UPDATED;
  }

  private save(group) {
    checkNodeGroup(group.scalingConfig);
    refuseIf(
      group.updateConfig.maxUnavailable > group.scalingConfig.maxSize,
      "maxUnavailable is above the maximum",
    );
    this.groups.set(group.nodegroupName, group);
    return group;
  }
}
