import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import * as grpc from "@grpc/grpc-js";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import { ResourceProviderService } from "@pulumi/pulumi/proto/provider_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/provider_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import { nameOf, typeOf } from "../../../core/urn";
import { differences, type Properties, replaces } from "./diffs";
import { publishViews } from "./views";

/** By resource name, the outputs that a refresh finds changed. */
export type Drift = Readonly<Record<string, Properties>>;

export interface Creation {
  readonly type: string;
  readonly name: string;
  readonly inputs: Properties;
}

/** Enough for the look-ups that the eks components make. */
const LOOK_UP = {
  id: "id",
  ids: ["id"],
  value: "ami-0",
  partition: "aws",
  routes: [],
  dnsSuffix: "example.test",
  name: "eu-west-1",
};

/** The outputs that a real provider adds to the inputs. */
function computed(type: string, name: string, inputs: Properties): Properties {
  if (type === "aws:cloudformation/stack:Stack") return { name, outputs: { NodeGroup: name } };
  if (type !== "gcp:container/nodePool:NodePool") return { name, arn: `arn:${name}` };
  const count = inputs.nodeCount ?? inputs.initialNodeCount ?? 0;
  const group = `projects/acme/zones/${String(inputs.location)}/instanceGroupManagers/${name}`;
  return {
    name,
    project: "acme",
    initialNodeCount: count,
    nodeCount: count,
    instanceGroupUrls: [`https://compute.example.test/${group}`],
  };
}

const plain = (struct: Struct | undefined): Properties => struct?.toJavaScript() ?? {};
const structOf = (properties: Properties): Struct =>
  Struct.fromJavaScript(properties as Record<string, JavaScriptValue>);

function update(request: proto.UpdateRequest): proto.UpdateResponse {
  const oldInputs = plain(request.getOldInputs());
  const kept = Object.entries(plain(request.getOlds())).filter(([key]) => !(key in oldInputs));
  const outputs = { ...Object.fromEntries(kept), ...plain(request.getNews()) };
  return new proto.UpdateResponse().setProperties(structOf(outputs));
}

function diff(request: proto.DiffRequest, folder: string): proto.DiffResponse {
  const [olds, news] = [plain(request.getOldInputs()), plain(request.getNews())];
  const { DIFF_NONE, DIFF_SOME } = proto.DiffResponse.DiffChanges;
  const paths = differences(olds, news);
  const topOf = (some: string[][]): string[] => [...new Set(some.map(([key = ""]) => key))];
  return new proto.DiffResponse()
    .setChanges(paths.length === 0 ? DIFF_NONE : DIFF_SOME)
    .setDiffsList(topOf(paths))
    .setReplacesList(
      topOf(paths.filter((path) => replaces(typeOf(request.getUrn()), path, { olds, news, folder }))),
    );
}

/**
 * A provider for every cloud, which accepts everything and plans as the real ones do. It runs in the test's own
 * process, so that no run of Pulumi has to start one.
 */
export class StandIn {
  readonly creations: Creation[] = [];
  /** The id of each resource that was deleted. */
  readonly deletions: string[] = [];
  drift: Drift = {};

  /** @param folder Gives the program's folder, where a real provider would run. */
  constructor(private readonly folder: () => string) {}

  /** Serves on loopback for as long as the process has anything else to do, and gives the port. */
  async listen(): Promise<number> {
    const answers = {
      getPluginInfo: () => new PluginInfo().setVersion("99.0.0"),
      configure: () => new proto.ConfigureResponse(),
      check: (request: proto.CheckRequest) => new proto.CheckResponse().setInputs(request.getNews()),
      invoke: () => new proto.InvokeResponse().setReturn(structOf(LOOK_UP)),
      cancel: () => new Empty(),
      create: this.create.bind(this),
      read: this.read.bind(this),
      update,
      delete: this.delete.bind(this),
      diff: (request: proto.DiffRequest) => diff(request, this.folder()),
      diffConfig: (request: proto.DiffRequest) => diff(request, this.folder()),
    };
    const handlers = Object.entries(answers).map(([method, answer]) => {
      const handle: grpc.handleUnaryCall<unknown, object> = ({ request }, done) =>
        void Promise.resolve(answer(request as never)).then((reply) => done(null, reply));
      return [method, handle] as const;
    });
    const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
    server.addService(ResourceProviderService, Object.fromEntries(handlers));
    const { injectConnection } = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
    const listener = createServer({ noDelay: true }, injectConnection).listen(0, "127.0.0.1");
    await once(listener, "listening");
    return (listener.unref().address() as AddressInfo).port;
  }

  private async create(request: proto.CreateRequest): Promise<proto.CreateResponse> {
    const [type, name, inputs] = [
      typeOf(request.getUrn()),
      nameOf(request.getUrn()),
      plain(request.getProperties()),
    ];
    this.creations.push({ type, name, inputs });
    if (type === "module:index:ModuleState")
      await publishViews(request, "module", inputs.addresses as string[]);
    return new proto.CreateResponse()
      .setId(name)
      .setProperties(structOf({ ...computed(type, name, inputs), ...inputs }));
  }

  /** As with the real providers, a refresh rewrites the stored inputs too, and the next diff plans to undo the drift. */
  private read(request: proto.ReadRequest): proto.ReadResponse {
    const outputs = { ...plain(request.getProperties()), ...this.drift[request.getId()] };
    const inputs = Object.keys(plain(request.getInputs())).map((key) => [key, outputs[key] ?? null]);
    return new proto.ReadResponse()
      .setId(request.getId())
      .setProperties(structOf(outputs))
      .setInputs(structOf(Object.fromEntries(inputs) as Properties));
  }

  private delete(request: proto.DeleteRequest): Empty {
    this.deletions.push(request.getId());
    return new Empty();
  }
}
