import type { Wording } from "../core/fix";
import { type GapMaker, makeGap } from "../core/gaps";
import type { Messages } from "../core/rule";
import { listOf } from "../core/text";
import type { KnownSize } from "./size";
import { describe } from "./wording";

const UNDECIDED = {
  zones: "it is for each zone, and the pool's zones are not known",
  condition: "the group may never be created",
  count: "the pool may run another count",
  units: "the group has weights, so its sizes count units and not nodes",
};

/** What cannot be told of a pool, on any cloud. */
export const poolGaps = {
  notRefreshed: () =>
    "The preview did not refresh, so it did not see how many nodes each pool runs now, or whether its autoscaling was changed in the cloud. An update that shrinks a pool can pass.",
  unknownSizes: ({ paths }: { paths: readonly string[] }) =>
    `The preview cannot know ${listOf(paths)} yet, so it is not known whether the update ends any nodes.`,
  liveSizeHidden: () =>
    "The update changes a size or replaces the pool, but this resource's outputs do not show how many nodes run, so it is not known whether any are ended.",
  insideModule: () =>
    "The package terraform-module runs this resource, and shows a policy none of its settings. Those of a module that the package hcl runs are checked.",
  undecidedLimit: ({
    size,
    limit,
    unknown,
  }: {
    size: KnownSize;
    limit: number;
    unknown: keyof typeof UNDECIDED;
  }) =>
    `${describe(size)}, which may break your organisation's limit of ${limit}. It was not blocked, since ${UNDECIDED[unknown]}.`,
  liveCheckFailed: ({ reason, fixes }: { reason: string; fixes: Wording }) => [
    `The live check of node-pool-matches-cloud failed: ${reason}`,
    fixes,
  ],
} satisfies Messages;

export const poolGap: GapMaker<typeof poolGaps> = makeGap;
