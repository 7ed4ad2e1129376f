import type { Field } from "../../../core/field";
import { safe } from "../../../core/fix";
import type { LivePool, LiveReading, LiveSettings } from "../../cloud";
import { type Address, addressOf, type NodePool, type StackPool } from "../../pool";
import { isPositive } from "../../size";
import { GOOGLE_NAME } from "../gcloud";
import { readPool } from "../pool";
import { GoogleApi } from "./google-api";
import { correctEndpoint, SERVICES } from "./google-request";
import { LiveFailure } from "./live-failure";

const INSTANCE_GROUP =
  /\/(projects\/[a-z0-9][\w.:-]*\/zones\/([a-z0-9-]+)\/instanceGroupManagers\/[a-z0-9][\w-]*)$/;
const PROJECT_VARIABLES = [
  "GOOGLE_PROJECT",
  "GOOGLE_CLOUD_PROJECT",
  "GCLOUD_PROJECT",
  "CLOUDSDK_CORE_PROJECT",
];

/** Reads the stack's GKE pools. One that is yet to be created is left out. */
export async function readLivePools(
  pools: readonly StackPool[],
  settings: LiveSettings,
): Promise<LiveReading> {
  const api = new GoogleApi(settings);
  const lists = new Map<string, Promise<Field | undefined>>();
  const found = new Map<StackPool, LivePool>();

  async function read(pool: StackPool): Promise<void> {
    const address = addressOf(pool);
    // A pool has no name until it is created, if the provider is to choose one.
    if (pool.declared.awaitsCreation !== false || address.pool === undefined) return;
    const path = listPath(pool);
    if (!lists.has(path)) lists.set(path, api.get("container", path));
    const list = await lists.get(path);
    const entry = list?.at("nodePools").items.find((each) => each.at("name").string === address.pool);
    if (entry === undefined) {
      if (!existsInState(pool)) return;
      const answer = list === undefined ? "answered HTTP 404 for its cluster" : "does not list it";
      throw new LiveFailure(
        `state has the pool, but GKE ${answer}, so it was deleted outside Pulumi or the pack asked in the wrong place`,
        correctEndpoint(SERVICES.container.variable),
      );
    }

    const live = { settings: settingsOf(entry, pool.declared) };
    found.set(pool, live);
    if (!isPositive(pool.declared.min)) return;
    const status = entry.at("status").string;
    // While a pool changes, its groups may be half made, or listed twice over.
    if (status === "RUNNING" || status === "RUNNING_WITH_ERROR") {
      found.set(pool, { ...live, size: await sizeOf(entry, api) });
    }
    // A group's size is the number of nodes that it asks for.
    if (status === "ERROR" || status === "RUNNING_WITH_ERROR")
      throw new LiveFailure(
        `GKE gives the pool's status as ${status}, so how many of its nodes run is not known`,
      );
  }

  const failures = await Promise.all(
    pools.map((pool) =>
      read(pool).then(
        () => [],
        (error: unknown) => {
          if (!(error instanceof LiveFailure)) throw error;
          return [{ pool, reason: error.message, fixes: error.fixes }];
        },
      ),
    ),
  );
  return { found, failures: failures.flat() };
}

/** Only a pool that exists has instance groups. One that the program moves or renames is yet to be created there. */
function existsInState(pool: StackPool): boolean {
  const { runningZones = 0, address = {} } = pool.state ?? {};
  const wanted = addressOf(pool);
  const parts = Object.keys(wanted) as (keyof Address)[];
  return runningZones > 0 && parts.every((part) => (address[part] ?? wanted[part]) === wanted[part]);
}

function listPath(pool: StackPool): string {
  const {
    location,
    cluster,
    project = PROJECT_VARIABLES.map((name) => process.env[name]).find(Boolean),
  } = addressOf(pool);
  for (const [part, name] of Object.entries({ project, location, cluster })) {
    if (name === undefined)
      throw new LiveFailure(
        `the pool's ${part} is not known`,
        part === "project" && safe("setGoogleProject", "Set GOOGLE_PROJECT."),
      );
    if (!GOOGLE_NAME.test(name)) throw new LiveFailure(`the pool's ${part} is not a valid name`);
  }
  return `projects/${project}/locations/${location}/clusters/${cluster}/nodePools`;
}

function settingsOf(entry: Field, declared: NodePool): NodePool {
  const setting = {
    isNative: true,
    isInline: false,
    address: {},
    awaitsCreation: false,
    ignoresNodeCount: false,
  };
  // The API leaves out every 0.
  const pool = readPool(entry.asRoot({ initialNodeCount: 0 }), setting);
  return { ...pool, key: declared.key };
}

async function sizeOf(entry: Field, api: GoogleApi): Promise<LivePool["size"]> {
  const urls = entry.at("instanceGroupUrls").items;
  if (urls.length === 0) return undefined;
  const groups = await Promise.all(
    urls.map(async (url) => {
      const [, path, zone] = INSTANCE_GROUP.exec(url.string ?? "") ?? [];
      if (path === undefined)
        throw new LiveFailure("GKE named an instance group in a form that the pack does not know");
      const group = await api.get("compute", path);
      // GKE can go on listing a group that is gone.
      if (group === undefined) return [];
      const nodes = group.at("targetSize").number;
      if (nodes === undefined)
        throw new LiveFailure(
          "Compute Engine answered HTTP 200, but with no targetSize",
          correctEndpoint(SERVICES.compute.variable),
        );
      return [{ zone, nodes }];
    }),
  ).then((lists) => lists.flat());
  if (groups.length === 0) {
    throw new LiveFailure(
      "Compute Engine answered HTTP 404 for every instance group of the pool, so its size is not known",
      correctEndpoint(SERVICES.compute.variable),
    );
  }
  return {
    nodes: groups.reduce((sum, { nodes }) => sum + nodes, 0),
    zones: new Set(groups.map(({ zone }) => zone)).size,
  };
}
