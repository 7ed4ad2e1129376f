import fc from "fast-check";
import type { RandomCase } from "../support/edit-case";
import { aksPool, autoScalingGroup, eksGroup, gkePool, type Kind } from "../support/kinds";

// Pools whose size moves in the cloud, and whose sizes are then edited, all at random.

const ROUNDS = Number(process.env.LOSS_ROUNDS ?? 6);
const SEED = Number(process.env.LOSS_SEED ?? 20261230);

type Sizes = [min: number, count: number, max: number];

interface Spelling {
  readonly kind: Kind;
  readonly count: string;
  inputs(sizes: Sizes, isAutoscaled: boolean): object;
}

const gkeIn = (location: string): Spelling => ({
  kind: gkePool,
  count: "nodeCount",
  inputs: ([minNodeCount, nodeCount, maxNodeCount], isAutoscaled) => ({
    location,
    nodeCount,
    ...(isAutoscaled && { autoscaling: { minNodeCount, maxNodeCount } }),
  }),
});

const SPELLINGS: Record<"aws" | "gke" | "aks", Spelling[]> = {
  aws: [
    {
      kind: eksGroup,
      count: "scalingConfig.desiredSize",
      inputs: ([minSize, desiredSize, maxSize]) => ({ scalingConfig: { minSize, desiredSize, maxSize } }),
    },
    {
      kind: autoScalingGroup,
      count: "desiredCapacity",
      inputs: ([minSize, desiredCapacity, maxSize]) => ({ minSize, desiredCapacity, maxSize }),
    },
  ],
  gke: [gkeIn("us-central1-a"), gkeIn("us-central1")],
  aks: [
    {
      kind: aksPool,
      count: "nodeCount",
      inputs: ([minCount, nodeCount, maxCount], autoScalingEnabled) => ({
        nodeCount,
        ...(autoScalingEnabled && { autoScalingEnabled, minCount, maxCount }),
      }),
    },
  ],
};

const size = fc.integer({ min: 1, max: 20 });
const inOrder = (sizes: number[]) => sizes.toSorted((a, b) => a - b) as Sizes;

export function randomEdits(cloud: keyof typeof SPELLINGS): RandomCase[] {
  const round = fc.record({
    spelling: fc.constantFrom(...SPELLINGS[cloud]),
    before: fc.tuple(size, size, size).map(inOrder),
    moved: size,
    edits: fc.tuple(fc.option(size, { freq: 2 }), fc.option(size, { freq: 2 }), fc.option(size, { freq: 2 })),
    isAutoscaled: fc.boolean(),
    isIgnored: fc.boolean(),
    wasRefreshed: fc.boolean(),
    refresh: fc.boolean(),
  });
  return fc
    .sample(round, { seed: SEED, numRuns: ROUNDS, unbiased: true })
    .map(({ spelling, before, moved, edits, ...switches }) => {
      const { isAutoscaled, isIgnored, wasRefreshed, refresh } = switches;
      const scaledTo = before[0] + (moved % (before[2] - before[0] + 1));
      const after = inOrder(before.map((each, index) => edits[index] ?? each));
      const on = Object.keys(switches).filter((name) => switches[name]);
      return {
        title: `a random ${spelling.kind.type.split(":").at(-1)} of ${before}, at ${scaledTo}, edited to ${after} (${on})`,
        kind: spelling.kind,
        inputs: spelling.inputs(before, isAutoscaled),
        ignoreChanges: isIgnored ? [spelling.count] : [],
        scaledTo,
        wasRefreshed,
        edit: { inputs: spelling.inputs(after, isAutoscaled), refresh },
      };
    });
}
