import type { Fixes } from "../../core/fix";

// The safe ways to change what already runs.

const ONE_TARGET =
  "for this resource alone, with --target ITS_URN: after a refresh of the whole stack, every pool goes back to any count that the program sets and does not ignore";

const sizes = {
  refreshFirst: () => `Run pulumi refresh first, or apply with --refresh. Do either ${ONE_TARGET}.`,
  ignoreCountAndRefresh: (path: string) =>
    `Add "${path}" to ignoreChanges, and apply with --refresh. Do that ${ONE_TARGET}.`,
  matchRunningCount: (path: string, count: string) => `Set ${path} to ${count}, which it has now.`,
  leaveRoom: (path: string, count: string) => `Set ${path} to at least ${count}, which it has now.`,
  keepZones: (path: string) => `Keep its zones in ${path}.`,
  scaleIntoBounds: (bound: string) => `First scale the group in EKS to ${bound}, which its new bounds allow.`,
  acceptEdit: () => "If you mean to end those nodes, drain them, and pass --accept with the resource's name.",
  applyWithRefresh: () => "Keep --refresh on the update.",
  applyWithoutRefresh: () => "Apply it without --refresh, and with no pulumi refresh before it.",
  resizeInstead: () => "To resize it, then use gcloud container clusters resize.",
  scaleToMinimum: () => "Scale the pool to its minimum in the cloud.",
} satisfies Fixes;

const pools = {
  addSecondFirst: (what: string) =>
    `To move the workloads at your own pace, undo that edit and add a second ${what} with the new settings. Then drain this one, remove it, and pass --accept with its name.`,
  startAsLarge: (path: string, count: string) => `To keep its size, set ${path} to ${count}.`,
  addAlias: (urn: string) => `If it is the same one, give the new resource the option aliases: [${urn}].`,
  keepName: (path: string, name: string) => `Keep ${path} as ${name} too, since a new name replaces it.`,
  undoEdit: () => "To keep it, undo that edit.",
  listPool: (path: string) =>
    `To keep it, give the program a pool at ${path} with the same settings and size.`,
  unprotectFirst: () =>
    "If you mean it, first deploy it unchanged without protect. Then make this edit, and pass --accept with its name.",
  liftProtectionFirst: (path: string, value: string) =>
    `If you mean it, first deploy it with ${path}: ${value} and no other change. Then make this edit, and pass --accept with its name.`,
  removePoolsToo: () =>
    "If you mean it, take those groups out of the program too, without retainOnDelete, and pass --accept with the cluster's name.",
  undoAndAddPool: (what: string) =>
    `To keep ${what}, undo that edit, and declare the pool that you want as a resource of its own.`,
  ignoreInlinePools: () =>
    'Add "nodePools" to ignoreChanges too, or a refreshed update replaces the cluster over any pool that the list lacks.',
  setTemporaryName: (path: string) =>
    `Set ${path} to a name that no pool has. The provider then makes the pool again, with new nodes.`,
} satisfies Fixes;

const code = {
  computeInside: () =>
    "If you did not change that value, it differs from run to run or machine to machine: work it out inside the function.",
} satisfies Fixes;

export const fix = { ...sizes, ...pools, ...code };
