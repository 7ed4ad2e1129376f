import * as grpc from "@grpc/grpc-js";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import { AnalyzerStackConfigureRequest } from "@pulumi/pulumi/proto/analyzer_pb";

export const UNLIMITED_MESSAGES = { "grpc.max_receive_message_length": -1 };

/** Starts the pack and gives its port. There is no stack in `policy publish` or `policy analyze`. */
type StartPack = (stack: AnalyzerStackConfigureRequest | undefined) => Promise<string>;

export function listen(server: grpc.Server): Promise<number> {
  return new Promise((resolve, reject) =>
    server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) =>
      error ? reject(error) : resolve(port),
    ),
  );
}

/**
 * A pack reads the stack's config from its environment, but the engine sends that config to a pack
 * that is already running. So, like Pulumi's own host, this answers the engine first, starts the
 * pack once it knows the config, and relays every call from then on.
 */
export function createPolicyProxy(startPack: StartPack): grpc.Server {
  const server = new grpc.Server(UNLIMITED_MESSAGES);
  const asIs = (bytes: Buffer): Buffer => bytes;
  let pack: Promise<grpc.Client> | undefined;

  for (const { path } of Object.values(AnalyzerService) as grpc.MethodDefinition<unknown, unknown>[]) {
    const relay: grpc.handleUnaryCall<Buffer, Buffer> = ({ request }, done) => {
      if (path.endsWith("/Handshake")) return done(null, Buffer.alloc(0));
      const stack = path.endsWith("/ConfigureStack")
        ? AnalyzerStackConfigureRequest.deserializeBinary(request)
        : undefined;
      pack ??= startPack(stack).then(
        (port) => new grpc.Client(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), UNLIMITED_MESSAGES),
      );
      pack.then((client) => client.makeUnaryRequest(path, asIs, asIs, request, done), done);
    };
    server.register(path, relay, asIs, asIs, "unary");
  }
  return server;
}
