import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import type { CreateRequest } from "@pulumi/pulumi/proto/provider_pb";
import { ResourceStatusClient } from "@pulumi/pulumi/proto/resource_status_grpc_pb";
import { PublishViewStepsRequest, ViewStep, ViewStepState } from "@pulumi/pulumi/proto/resource_status_pb";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";

/** As `terraform-module` does, shows each resource of a module as a view. These are at the given addresses. */
export async function publishViews(
  request: CreateRequest,
  name: string,
  addresses: readonly string[],
): Promise<void> {
  const steps = addresses.map((address) => {
    const type = `${name}:tf:${address.split(".").at(-2)}`;
    const state = new ViewStepState()
      .setType(type)
      .setName(address)
      .setInputs(Struct.fromJavaScript({ node_count: 1 }));
    return new ViewStep().setOp(ViewStep.Op.CREATE).setType(type).setName(address).setNew(state);
  });
  const client = new ResourceStatusClient(
    request.getResourceStatusAddress(),
    grpc.credentials.createInsecure(),
  );
  const message = new PublishViewStepsRequest()
    .setToken(request.getResourceStatusToken())
    .setStepsList(steps);
  await promisify((done) => client.publishViewSteps(message, done))();
  client.close();
}
