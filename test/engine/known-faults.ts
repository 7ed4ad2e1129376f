import assert from "node:assert/strict";
import { shellWord } from "../../core/snippets";
import { EXAMPLES, filesOf } from "../../tools/examples";
import { applied, code, compatible, drift, minimum, preserved, range, sorted } from "../support/printed";
import { IN_NODE, IN_NODE_IF_LONG } from "../support/path-advice";

export const UPGRADE =
  "To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.";
export const IN_COMPONENT = "eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup";

const refreshing = (type, name) =>
  `pulumi up --refresh --stack dev --target ${shellWord(`urn:pulumi:dev::shop::${type}::${name}`)}`;
const keepNodesBy = (command) =>
  `If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run \`${command}\`.`;
export const keepNodes = (name, type = "aws:eks/nodeGroup:NodeGroup") => keepNodesBy(refreshing(type, name));
export const restore = (name) =>
  `First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run \`${refreshing("gcp:container/nodePool:NodePool", name)}\`. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself.`;
export const aboveMaximum = (name) =>
  range(
    `scalingConfig.desiredSize is 6, but scalingConfig.maxSize is 4. EKS refuses a size above the maximum. ${keepNodes(name, IN_COMPONENT)} Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.`,
    name,
  );

/** The one finding of each example in a program from `together`, given the folder that it runs in. */
export const FINDINGS = {
  "eks-zero-size": () =>
    preserved(
      `scalingConfig.minSize and scalingConfig.desiredSize are 0 in the program, but the node group would get 1 and 2: @pulumi/eks before 0.37.0 replaces a zero with its default. ${UPGRADE}`,
      "render",
    ),
  "eks-zero-size-plugin": () =>
    preserved(
      `scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks 0.36.0 also puts in place of a 0. If these are the sizes that you want, exempt the resource. ${UPGRADE} Policies cannot see what the program gave the eks component, so a zero cannot be told from a default.`,
      "plugin-render",
    ),
  "eks-size-range": () => aboveMaximum("api"),
  "config-zero": () =>
    applied(
      `"shop:minClusterSize" is 0 in the stack's config, but no node pool has a minimum of 0. A default given with \`||\` (in Python, \`or\`) also replaces a zero. If the pool exists, add "initialNodeCount" to its ignoreChanges: a new value replaces it. ${keepNodesBy("clusterguard up --stack dev")} Use \`??\`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with \`is None\`.`,
      "shop-dev",
    ),
  "gke-both-counts": () =>
    compatible(
      "initialNodeCount is 1 and nodeCount is 3. The provider refuses both together, so this fails on create or replace. Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the pool.",
      "workers",
    ),
  "gke-autoscaling-off": () =>
    drift(
      `The cloud has autoscaling off, but the program has autoscaling on (autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7). It was changed outside Pulumi. ${restore("off-workers")} Run \`gcloud container node-pools update off-workers --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme\`.`,
      "off-workers",
    ),
  "gke-stranded-pool": () =>
    minimum(
      'State shows 0 nodes, but autoscaling.minNodeCount is 5. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool stranded-workers --num-nodes 5 --location europe-north1-a --project acme`.',
      "stranded-workers",
    ),
  "provider-path": (folder) =>
    providerPath(`${folder}/node_modules/@pulumi/eks/cni/aws-k8s-cni.yaml`, "yamlPath", "cni"),
};

/** What keeps the resources of these examples apart from those of the others. */
const PREFIXES = {
  "eks-zero-size-plugin": "plugin-",
  "config-zero": "config-",
  "gke-autoscaling-off": "off-",
  "gke-stranded-pool": "stranded-",
};

/** One program of several examples. The first is its entry point, so that its lines keep their numbers. */
export function together(names: string[], version?: Parameters<typeof filesOf>[1]) {
  const sourceOf = (name) =>
    filesOf(name, version)["index.ts"].replace(/"(render|workers)"/, `"${PREFIXES[name] ?? ""}$1"`);
  const [first, ...others] = names;
  return {
    ...Object.fromEntries(others.map((name) => [`${name}.ts`, sourceOf(name)])),
    "cluster.ts": filesOf(first)["cluster.ts"],
    "index.ts": [sourceOf(first), ...others.map((name) => `import "./${name}";`)].join("\n"),
  };
}

/** The drift of these examples in such a program. */
export const driftOf = (names: string[]) =>
  Object.fromEntries(
    EXAMPLES.filter(({ name, drift }) => drift && names.includes(name)).map(({ name, drift }) => [
      `${PREFIXES[name] ?? ""}workers`,
      drift.workers,
    ]),
  );

export const providerPath = (path, holder, resource) =>
  code(
    `The dynamic provider holds "${path}" in ${holder}. ${path.length > 60 ? IN_NODE_IF_LONG : IN_NODE}`,
    resource,
  );

/** Asserts a run's exact findings, in any order, and that it failed if and only if one of them blocks. */
export function assertRun(run, ...expected) {
  const findings = sorted(run.findings);
  assert.deepEqual(findings, sorted(expected), `${JSON.stringify(findings, undefined, 2)}\n${run.output}`);
  assert.equal(
    run.exitCode !== 0,
    expected.some(({ level }) => level === "mandatory"),
    run.output,
  );
}
