import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { serve } from "./loopback";

/** A stand-in for Pulumi Cloud, with one organisation `acme`, one policy group and stacks that are always empty. */
export async function startCloud() {
  const cloud = { published: undefined, tarball: undefined as Buffer, applied: [], downloads: 0 };
  const pack = () => ({
    name: cloud.published.name,
    displayName: cloud.published.displayName,
    version: 1,
    versionTag: cloud.published.versionTag,
  });

  /** Answers by method and path, from the JSON body and the raw one. */
  const ROUTES: [RegExp, (json, bytes: Buffer) => unknown][] = [
    [/^GET \/api\/user$/, () => ({ githubLogin: "tester", organizations: [{ githubLogin: "acme" }] })],
    [/^GET \/api\/user\/organizations\/default$/, () => ({ gitHubLogin: "acme" })],
    [/^GET \/api\/capabilities$/, () => ({ capabilities: [] })],

    [
      /^POST \/api\/orgs\/acme\/policypacks$/,
      (json) => ((cloud.published = json), { version: 1, uploadURI: `${server.url}/pack.tgz` }),
    ],
    [/^PUT \/pack.tgz$/, (_json, bytes) => ((cloud.tarball = bytes), {})],
    [/^GET \/pack.tgz$/, () => (cloud.downloads++, cloud.tarball)],
    [/^GET .*\/versions\/[^/]+$/, () => ({ ...pack(), policies: cloud.published.policies })],
    [
      /^GET .*\/schema$/,
      () => ({
        configSchema: Object.fromEntries(
          cloud.published.policies.map(({ name, configSchema }) => [name, configSchema]),
        ),
      }),
    ],

    [
      /^PATCH .*\/policygroups\//,
      ({ addPolicyPack }) => (
        (cloud.applied = addPolicyPack ? [{ ...pack(), config: addPolicyPack.config }] : []),
        {}
      ),
    ],
    [
      /^GET .*\/policygroups\//,
      () => ({
        name: "default-policy-group",
        isOrgDefault: true,
        entityType: "stacks",
        mode: "preventative",
        stacks: [],
        appliedPolicyPacks: cloud.applied,
      }),
    ],

    [
      /^GET \/api\/stacks\/acme\/shop\/dev$/,
      () => ({ id: "1", orgName: "acme", projectName: "shop", stackName: "dev", version: 0 }),
    ],
    [/^GET .*\/export$/, () => ({ version: 3, deployment: {} })],
    [
      /^POST .*\/dev\/preview$/,
      () => ({
        updateID: "1",
        requiredPolicies: cloud.applied.map((each) => ({ ...each, packLocation: `${server.url}/pack.tgz` })),
      }),
    ],
    [/^POST .*\/update\/1$/, () => ({ version: 1, token: "lease" })],
    [/^POST (\/api\/stacks\/acme\/shop|.*\/complete|.*\/events\/batch)$/, () => ({})],
  ];

  const server = await serve(async (request, response) => {
    const raw = await buffer(request);
    const bytes = request.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw;
    const answer = ROUTES.find(([pattern]) =>
      pattern.test(`${request.method} ${request.url.split("?")[0]}`),
    )?.[1];
    const body = answer?.(bytes[0] === "{".charCodeAt(0) ? JSON.parse(bytes.toString()) : {}, bytes) ?? {
      code: 404,
      message: "Not found",
    };
    response.writeHead(answer ? 200 : 404).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  return Object.assign(cloud, server);
}
