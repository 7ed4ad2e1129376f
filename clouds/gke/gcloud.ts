import type { Address } from "../pool";

/** What Google allows in the name of a project, location, cluster or pool. Safe in a shell and in a URL. */
export const GOOGLE_NAME = /^[a-z0-9][\w.:-]{0,127}$/i;

export function resizeCommand(address: Address, perZone: number | undefined): string[] {
  const [cluster, pool, ...place] = wordsFor(address);
  return [
    "gcloud",
    "container",
    "clusters",
    "resize",
    cluster,
    "--node-pool",
    pool,
    "--num-nodes",
    String(perZone ?? "NODES_PER_ZONE"),
    ...place,
  ];
}

export function autoscaleCommand(address: Address, min: number, max: number, isTotal: boolean): string[] {
  const [cluster, pool, ...place] = wordsFor(address);
  const flag = isTotal ? "--total-" : "--";
  const bounds = [`${flag}min-nodes`, String(min), `${flag}max-nodes`, String(max)];
  return [
    "gcloud",
    "container",
    "node-pools",
    "update",
    pool,
    "--cluster",
    cluster,
    "--enable-autoscaling",
    ...bounds,
    ...place,
  ];
}

/** A name that is unknown, or not safe in a shell, is left for the user to fill in. */
function wordsFor(address: Address): [cluster: string, pool: string, ...place: string[]] {
  const word = (key: keyof Address): string => {
    const name = address[key];
    return name !== undefined && GOOGLE_NAME.test(name) ? name : key.toUpperCase();
  };
  return [
    word("cluster"),
    word("pool"),
    "--location",
    word("location"),
    ...(address.project === undefined ? [] : ["--project", word("project")]),
  ];
}
