import { gkeCluster, gkePool } from "../support/kinds";
import type { Refusal } from "../support/try-refusals";

const cluster = (inputs = {}) => ({
  kind: gkeCluster,
  inputs: { initialNodeCount: 1, minMasterVersion: "1.32.1", ...inputs },
});
const pool = (inputs = {}) => ({
  kind: gkePool,
  inputs: { cluster: "@cluster.name", nodeCount: 4, ...inputs },
});
const upgrading = (autoUpgrade: boolean) => ({ management: { autoRepair: true, autoUpgrade } });
const allowed = {
  says: ["pool: noAutoUpgradeOnChannel!"],
  fix: "allowAutoUpgrade",
  edits: { pool: upgrading(true) },
};
const matched = { fix: "matchControlPlane", edits: { pool: { version: "1.32.1" } } };

export const GOOGLE_REFUSALS: Refusal[] = [
  {
    title: "a GKE pool without auto-upgrade on a channel",
    resources: { cluster: cluster({ releaseChannel: { channel: "REGULAR" } }), pool: pool(upgrading(true)) },
    faulty: { pool: upgrading(false) },
    error: /auto_upgrade must be true/,
    onNew: allowed,
    onRunning: allowed,
  },
  {
    title: "a GKE pool ahead of its control plane",
    resources: { cluster: cluster(), pool: pool({ version: "1.32.1" }) },
    faulty: { pool: { version: "1.33.1" } },
    error: /ahead of its control plane/,
    onNew: { says: ["pool: versionSkew!"], ...matched },
    onRunning: { says: ["pool: versionSkew!", "pool: recycled"], ...matched },
  },
  {
    title: "a GKE control plane that skips a minor",
    resources: { cluster: cluster() },
    faulty: { cluster: { minMasterVersion: "1.34.1" } },
    error: /cannot skip a minor/,
    onRunning: {
      says: ["cluster: minorSkipped!"],
      fix: "oneMinorAtATime",
      edits: { cluster: { minMasterVersion: "1.33" } },
    },
  },
  {
    title: "a capital in the name of a GKE pool",
    resources: { pool: pool({ cluster: "host-#" }) },
    faulty: { pool: { name: "#P" } },
    error: /must be a match of the regex/,
    onNew: { says: ["pool: nameRefused!"], fix: "setIfNew", edits: { pool: { name: "#p" } } },
    onRunning: {
      says: ["pool: nameRefused!", "pool: replaced!", "pool: leftWithout!"],
      fix: "keepIfExists",
      edits: { pool: { name: "#p" } },
    },
  },
];
