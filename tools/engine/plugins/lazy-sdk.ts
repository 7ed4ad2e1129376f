import { Module } from "node:module";

// Preloaded into the tests' programs, packs and dynamic providers. Half of the time that Pulumi's SDK takes to load goes
// on three parts that few programs use, so these load when they are first touched.

const RARELY_USED = /^(\.\/automation|@npmcli\/arborist|.*\/typescript-shim)$/;

const loader = Module as unknown as { _load(request: string, ...rest: unknown[]): object };
const load = loader._load.bind(loader);

if (process.env.QUICK_STARTS !== undefined) {
  loader._load = (request, ...rest) => {
    // The SDK takes a stack trace for every resource, and only a TypeScript program needs its lines mapped.
    if (request === "source-map-support/register" && process.env.PULUMI_NODEJS_TYPESCRIPT !== "true")
      return {};
    if (!RARELY_USED.test(request)) return load(request, ...rest);
    let exports: object | undefined;
    // The compiler's import helpers ask for `__esModule` at once.
    const get = (_: object, key: string | symbol): unknown =>
      key === "__esModule" || Reflect.get((exports ??= load(request, ...rest)), key);
    return new Proxy({}, { get });
  };
}
