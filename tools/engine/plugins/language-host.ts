import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import * as grpc from "@grpc/grpc-js";
import { LanguageRuntimeService } from "@pulumi/pulumi/proto/language_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/language_pb";
import { createPolicyProxy, listen, UNLIMITED_MESSAGES } from "./policy-proxy";

// A thin Node language host, for a CLI that came without one. It starts the SDK's own entry points.

const engine = process.argv.at(-1) ?? "";
const children = new Set<ChildProcess>();

interface StackRequest {
  getOrganization(): string;
  getProject(): string;
  getStack(): string;
  getConfigMap(): { toArray(): string[][] };
}

function stackEnvironment(stack: StackRequest, isPreview: boolean): NodeJS.ProcessEnv {
  return {
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(stack.getConfigMap().toArray())),
    PULUMI_NODEJS_ORGANIZATION: stack.getOrganization(),
    PULUMI_NODEJS_PROJECT: stack.getProject(),
    PULUMI_NODEJS_STACK: stack.getStack(),
    PULUMI_NODEJS_DRY_RUN: String(isPreview),
  };
}

function sdkEntry(name: string, folder: string): string {
  return require.resolve(`@pulumi/pulumi/cmd/${name}`, { paths: [folder] });
}

const runProgram: grpc.handleUnaryCall<proto.RunRequest, proto.RunResponse> = ({ request }, done) => {
  const cwd = request.getPwd();
  const flags = {
    monitor: request.getMonitorAddress(),
    engine,
    organization: request.getOrganization(),
    project: request.getProject(),
    stack: request.getStack(),
    pwd: cwd,
  };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  if (request.getDryrun()) args.push("--dry-run");
  const env = {
    ...process.env,
    ...stackEnvironment(request, request.getDryrun()),
    PULUMI_NODEJS_TYPESCRIPT: String(request.getInfo()?.getOptions()?.toJavaScript().typescript ?? true),
  };
  const entryPoint = request.getInfo()?.getEntryPoint() ?? ".";
  const program = spawn(
    "node",
    ["--require", require.resolve("./lazy-sdk"), sdkEntry("run", cwd), ...args, entryPoint],
    { cwd, env, stdio: "inherit" },
  );
  children.add(program);
  program.on("exit", (code) =>
    done(null, new proto.RunResponse().setError(code === 0 ? "" : `The program exited with ${code}.`)),
  );
};

const runPack: grpc.handleServerStreamingCall<proto.RunPluginRequest, proto.RunPluginResponse> = (call) => {
  const { request } = call;
  const cwd = request.getInfo()?.getProgramDirectory() ?? ".";
  const inherited = Object.fromEntries(
    request.getEnvList().map((entry) => entry.split(/=(.*)/s, 2)),
  ) as NodeJS.ProcessEnv;

  const proxy = createPolicyProxy(async (stack) => {
    const env: NodeJS.ProcessEnv = {
      ...process.env,
      ...inherited,
      ...(stack && stackEnvironment(stack, stack.getDryRun())),
    };
    // The SDK's entry point loads a compiler first, which takes most of a second and which a built pack never uses.
    const isBare = env.QUICK_STARTS !== undefined && cwd.startsWith(env.QUICK_STARTS);
    const args = isBare
      ? ["--require", require.resolve("./lazy-sdk")]
      : [sdkEntry("run-policy-pack", cwd), ...request.getArgsList()];
    const pack = spawn("node", [...args, cwd], { cwd, env });
    children.add(pack);
    call.on("cancelled", () => pack.kill());
    pack.stderr.on("data", (bytes: Buffer) => call.write(new proto.RunPluginResponse().setStderr(bytes)));
    return new Promise((resolve, reject) => {
      pack.stdout.once("data", (port: Buffer) => resolve(port.toString().trim()));
      pack.on("close", (code) => {
        reject(new Error("The policy pack did not start."));
        call.write(new proto.RunPluginResponse().setExitcode(code ?? 1));
        call.end();
      });
    });
  });
  void listen(proxy).then((port) =>
    call.write(new proto.RunPluginResponse().setStdout(Buffer.from(`${port}\n`))),
  );
};

const install: grpc.handleServerStreamingCall<
  proto.InstallDependenciesRequest,
  proto.InstallDependenciesResponse
> = (call) => {
  const info = call.request.getInfo();
  const omit = info?.getOptions()?.toJavaScript().production === true ? ["--omit=dev"] : [];
  const npm = spawnSync("npm", ["install", "--loglevel=error", ...omit], {
    cwd: info?.getProgramDirectory(),
  });
  call.write(new proto.InstallDependenciesResponse().setStdout(npm.stdout).setStderr(npm.stderr));
  if (npm.status === 0) call.end();
  else call.emit("error", new Error("npm install failed"));
};

const server = new grpc.Server(UNLIMITED_MESSAGES);
const asIs = (bytes: Buffer): Buffer => bytes;
// An empty message is a valid answer to each of these.
for (const method of ["GetPluginInfo", "GetRequiredPlugins", "GetRequiredPackages", "Cancel"]) {
  const answer: grpc.handleUnaryCall<Buffer, Buffer> = (_call, done) => done(null, Buffer.alloc(0));
  server.register(`/pulumirpc.LanguageRuntime/${method}`, answer, asIs, asIs, "unary");
}
const { run, runPlugin, installDependencies } = LanguageRuntimeService;
server.addService(
  { run, runPlugin, installDependencies },
  { run: runProgram, runPlugin: runPack, installDependencies: install },
);

function stop(): void {
  for (const child of children) child.kill();
  process.exit();
}
process.on("SIGINT", stop).on("SIGTERM", stop);
// Some commands of the CLI end without stopping their plugins.
const cli = process.ppid;
setInterval(() => process.ppid !== cli && stop(), 1000);

void listen(server).then((port) => console.log(String(port)));
