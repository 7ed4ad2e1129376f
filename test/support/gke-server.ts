import { type Handler, reply, serve } from "./loopback";

export const TOKEN = "token-for-tests";

export const groupUrl = (name: string, zone = "europe-north1-a") =>
  `https://compute.example.test/compute/v1/projects/acme/zones/${zone}/instanceGroupManagers/${name}`;

/** Answers as GKE and Compute Engine do. A group's name ends in its size, as in "group-3". */
export const gkeWith =
  (...nodePools: object[]): Handler =>
  (request, response) => {
    const size = /instanceGroupManagers\/.*-(\d+)$/.exec(request.url)?.[1];
    if (request.url.endsWith("/nodePools")) reply(200, { nodePools })(request, response);
    else reply(size === undefined ? 404 : 200, { targetSize: Number(size) })(request, response);
  };

export const livePool = (changes = {}) => ({
  name: "workers",
  status: "RUNNING",
  initialNodeCount: 2,
  autoscaling: { enabled: true, minNodeCount: 2, maxNodeCount: 7 },
  instanceGroupUrls: [groupUrl("group-2")],
  ...changes,
});

/** A stand-in for Google's two APIs that records what it is asked. Set `handler` to change its answers. */
export async function startGke() {
  const gke = { handler: gkeWith(), requests: [] as string[], tokens: new Set<string>() };
  const server = await serve((request, response) => {
    gke.requests.push(request.url);
    gke.tokens.add(request.headers.authorization);
    gke.handler(request, response);
  });
  const env = {
    GOOGLE_OAUTH_ACCESS_TOKEN: TOKEN,
    GOOGLE_CONTAINER_CUSTOM_ENDPOINT: `${server.url}/v1/`,
    GOOGLE_COMPUTE_CUSTOM_ENDPOINT: `${server.url}/compute/v1`,
    METADATA_SERVER_DETECTION: "none",
  };
  return Object.assign(gke, server, { env });
}
