import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { serve } from "./loopback";

/** A stand-in for Pulumi Cloud, with one organisation `acme`, one policy group and the stacks of `shop`, whose states it keeps. */
export async function startCloud() {
  const cloud = {
    published: undefined,
    tarball: undefined as Buffer,
    applied: [],
    downloads: 0,
    exports: {} as Record<string, unknown>,
  };
  const pack = () => ({
    name: cloud.published.name,
    displayName: cloud.published.displayName,
    version: 1,
    versionTag: cloud.published.versionTag,
  });

  const stackNamed = (stackName: string) => ({
    id: stackName,
    orgName: "acme",
    projectName: "shop",
    stackName,
    version: 0,
  });

  const save = (path: string, deployment) => (
    (cloud.exports[path.split("/")[5]] = { version: 3, deployment }),
    { updateId: "1" }
  );

  /** Answers by method and path, from the JSON body, the raw one and the path. */
  const ROUTES: [RegExp, (json, bytes: Buffer, path: string) => unknown][] = [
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

    [/^GET \/api\/user\/stacks$/, () => ({ stacks: Object.keys(cloud.exports).map(stackNamed) })],
    [/^GET \/api\/stacks\/acme\/shop\/\w+$/, (_json, _bytes, path) => stackNamed(path.split("/").at(-1))],
    [
      /^GET .*\/export$/,
      (_json, _bytes, path) => cloud.exports[path.split("/").at(-2)] ?? { version: 3, deployment: {} },
    ],
    [
      /^POST \/api\/stacks\/acme\/shop\/\w+\/(preview|update|refresh|destroy)$/,
      () => ({
        updateID: "1",
        requiredPolicies: cloud.applied.map((each) => ({ ...each, packLocation: `${server.url}/pack.tgz` })),
      }),
    ],
    [/^POST .*\/\w+\/1$/, () => ({ version: 1, token: "lease" })],
    [/^PATCH .*\/checkpoint$/, ({ deployment }, _bytes, path) => save(path, deployment)],
    [/^POST .*\/import$/, ({ deployment }, _bytes, path) => save(path, deployment)],
    [/^GET .*\/update\/1$/, () => ({ status: "succeeded" })],
    [/^POST (\/api\/stacks\/acme\/shop|.*\/complete|.*\/events\/batch)$/, () => ({})],
  ];

  const server = await serve(async (request, response) => {
    const raw = await buffer(request);
    const bytes = request.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw;
    const [path] = request.url.split("?");
    const answer = ROUTES.find(([pattern]) => pattern.test(`${request.method} ${path}`))?.[1];
    const body = answer?.(
      bytes[0] === "{".charCodeAt(0) ? JSON.parse(bytes.toString()) : {},
      bytes,
      path,
    ) ?? {
      code: 404,
      message: "Not found",
    };
    response.writeHead(answer ? 200 : 404).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  return Object.assign(cloud, server);
}
