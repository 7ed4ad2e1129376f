// Words and data that the tests of the two rules on edits share.

export const ACCEPT =
  "If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.";
export const addSecond = (what = "pool") =>
  `To move the workloads at your own pace, undo that edit and add a second ${what} with the new settings. Then drain this one, remove it, and pass --accept with its name.`;

/** The part of a shrink's data that says which count is sent. */
export const sending = (path: string, value: number, isFromState = false) => ({
  by: "count",
  size: { path, value, isFromState },
});
