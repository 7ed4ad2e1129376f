import type { Address } from "../pool";

/** What Google allows in the name of a project, location, cluster or pool. Safe in a shell and in a URL. */
export const GOOGLE_NAME = /^[a-z0-9][\w.:-]{0,127}$/i;

export function resizeCommand(address: Address, perZone: number): string[] | undefined {
  const { cluster = "", pool = "" } = address;
  return gcloud(address, "clusters", "resize", cluster, "--node-pool", pool, "--num-nodes", String(perZone));
}

export function autoscaleCommand(
  address: Address,
  min: number,
  max: number,
  isTotal: boolean,
): string[] | undefined {
  const { cluster = "", pool = "" } = address;
  const flag = isTotal ? "--total-" : "--";
  const bounds = [`${flag}min-nodes`, String(min), `${flag}max-nodes`, String(max)];
  return gcloud(
    address,
    "node-pools",
    "update",
    pool,
    "--cluster",
    cluster,
    "--enable-autoscaling",
    ...bounds,
  );
}

/** Undefined if a name is unknown, or is none that Google allows. */
function gcloud(
  { project, location = "", cluster = "", pool = "" }: Address,
  ...words: string[]
): string[] | undefined {
  if (![project ?? location, location, cluster, pool].every((name) => GOOGLE_NAME.test(name)))
    return undefined;
  return [
    "gcloud",
    "container",
    ...words,
    "--location",
    location,
    ...(project === undefined ? [] : ["--project", project]),
  ];
}
