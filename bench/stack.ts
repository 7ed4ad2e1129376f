import type { Project } from "../tools/engine/project";

// The stack that the benchmarks of previews and analyses share.

/** Of each ten resources, one is an EKS group, one a GKE pool, one dynamic, and seven are buckets. */
export const PROGRAM = `
const pulumi = require("@pulumi/pulumi");
const file = "manifests/net.yaml";
const provider = { create: async () => ({ id: file }) };
class Manifest extends pulumi.dynamic.Resource {}

for (let index = 0; index < Number(process.env.RESOURCES); index++) {
  const name = "resource-" + index;
  const tags = { team: "shop", stage: "dev", name };
  if (index % 10 === 0) {
    new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", name, { clusterName: "shop", tags, scalingConfig: { minSize: 0, desiredSize: 3, maxSize: 9 } });
  } else if (index % 10 === 1) {
    const autoscaling = { minNodeCount: 1, maxNodeCount: 5 };
    new pulumi.CustomResource("gcp:container/nodePool:NodePool", name, { name, cluster: "shop", location: "europe-north1-a", initialNodeCount: 1, autoscaling });
  } else if (index % 10 === 2) {
    new Manifest(provider, name, { file });
  } else {
    new pulumi.CustomResource("aws:s3/bucket:Bucket", name, { acl: "private", tags, versioning: { enabled: true }, loggings: [{ targetBucket: "logs" }] });
  }
}`;

export function environmentFor(size: number): NodeJS.ProcessEnv {
  return {
    RESOURCES: String(size),
    // The file backend writes the whole state out after each resource, which would drown any pack's cost.
    PULUMI_EXPERIMENTAL: "true",
    PULUMI_SKIP_CHECKPOINTS: "true",
  };
}

interface Deployment {
  readonly resources: readonly { readonly urn: string }[];
}

/** Deploys ten of the resources. The result gives a state of any size, in which they are repeated under new names. */
export async function stateMaker(project: Project): Promise<(size: number) => string> {
  await project.deployUnguarded();
  const { deployment } = JSON.parse(await project.must(["stack", "export", "--show-secrets"])) as {
    deployment: Deployment;
  };
  const isRepeated = ({ urn }: { urn: string }): boolean => urn.includes("::resource-");
  const ten = JSON.stringify(deployment.resources.filter(isRepeated));
  return (size) => {
    const copies = Array.from(
      { length: size / 10 },
      (_, index) => JSON.parse(ten.replaceAll("resource-", `resource-${index}`)) as object[],
    );
    const resources = [...deployment.resources.filter((each) => !isRepeated(each)), ...copies.flat()];
    return JSON.stringify({ version: 3, deployment: { ...deployment, resources } });
  };
}
