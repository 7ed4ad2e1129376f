import { readFileSync } from "node:fs";

/** What each folder may import of the project's own. */
const MAY_IMPORT = {
  core: [],
  clouds: ["core"],
  state: ["core"],
  policies: ["core", "clouds", "state"],
  hosts: ["core", "clouds", "state", "policies"],
  cli: ["core", "clouds", "state", "policies", "hosts"],
  testing: ["core", "clouds", "state", "policies", "hosts"],
};

/** It is the entry point `clusterguard/policies`, so it assembles a host. */
const PUBLIC_POLICIES = "^policies/index\\.ts$";

const RULES = ["core", "clouds", "state", "policies"];
const LIVE = "^clouds/\\w+/live/";
const THE_LIST = "clouds/all.ts";
/** A folder, or a file, for each cloud that the list imports. */
const CLOUDS = [...readFileSync(THE_LIST, "utf8").matchAll(/^import \{ \w+ \} from "\.\/([\w-]+)"/gm)].map(
  ([, name]) => `^clouds/${name}(/|\\.ts$)`,
);

const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const folders = (...names) => `^(${names.join("|")})/`;

export default {
  forbidden: [
    forbid("no-circle", {}, { circular: true }),
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      forbid(
        `layer-${folder}`,
        { path: folders(folder), pathNot: PUBLIC_POLICIES },
        { dependencyTypes: ["local"], pathNot: folders(folder, ...allowed) },
      ),
    ),
    ...CLOUDS.map((cloud) =>
      forbid("clouds-only-through-the-list", { pathNot: [cloud, THE_LIST] }, { path: cloud }),
    ),
    forbid(
      "pack-loads-nothing-of-the-command",
      { path: ["^index\\.ts$", PUBLIC_POLICIES] },
      { path: "^cli/|^hosts/preview/|node_modules/(commander|picocolors)/", reachable: true },
    ),
    forbid("no-sdk-below-hosts", { path: folders(...RULES) }, { path: "node_modules/@pulumi/" }),
    forbid(
      "pure-rules",
      { path: folders(...RULES), pathNot: LIVE },
      { dependencyTypes: ["core"], pathNot: "^(path|crypto|querystring)$" },
    ),
    forbid(
      "network-only-in-live",
      { pathNot: LIVE },
      { path: "^(https?|http2|net|tls|dns|dgram)$|node_modules/google-auth-library/" },
    ),
    forbid(
      "no-edit-rules-in-pack",
      { path: "^index\\.ts$" },
      { path: "^policies/(edits|node-pool-edit-safe|node-pool-kept)\\.ts$", reachable: true },
    ),
    forbid(
      "sdk-internals-in-one-file",
      { pathNot: "^hosts/crossguard/sdk-internals\\.ts$" },
      { path: "node_modules/@pulumi/", pathNot: "node_modules/@pulumi/\\w+/index\\.(js|d\\.ts)$" },
    ),
  ],
  options: {
    // Type imports count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
  },
};
