import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { createPolicies, defineRule, nodePools } from "../../policies";
import { checkResources } from "../../testing";
import { capturing, dynamic, gkePool, nodeGroup, scaling } from "../support/resources";
import { ofType } from "../support/table";

const messagesOf = async (resources, options = {}) =>
  (await checkResources([resources].flat(), options)).map(({ message }) => message);
const command = ofType("command:local:Command");

describe("a secret in one of our messages", () => {
  const hides = (title, resources, start, config = {}) =>
    it(`is hidden as ${title}`, async () => {
      const [message] = await messagesOf(resources(), { config });
      assert.equal(message.slice(0, start.length), start);
      assert.doesNotMatch(message, /73|219|dana|tulip/);
    });

  hides(
    "a size, beside one that is plain",
    () => nodeGroup({ scalingConfig: { minSize: 1, desiredSize: secret(73), maxSize: 5 } }),
    "scalingConfig.desiredSize is [secret], but scalingConfig.maxSize is 5.",
  );
  hides(
    "a size inside a secret",
    () => nodeGroup({ scalingConfig: secret(scaling(1, 73, 5).scalingConfig) }),
    "scalingConfig.desiredSize is [secret], but scalingConfig.maxSize is [secret].",
  );
  hides(
    "a size that is text",
    () => nodeGroup({ scalingConfig: { minSize: 1, desiredSize: secret("73"), maxSize: 5 } }),
    "scalingConfig.desiredSize is [secret], but",
  );
  hides(
    "a product, beside the limit and the zones",
    () => gkePool({ nodeLocations: ["a", "b", "c"], nodeCount: secret(73) }),
    "nodeCount is [secret] in each of 3 zones, [secret] in all, but your organisation allows at most 60 nodes in this pool. Set nodeCount to at most 20.",
    { "node-pool-within-limits": { limits: [{ maxNodes: 60 }] } },
  );
  hides(
    "a number in a fix",
    () =>
      nodeGroup({
        scalingConfig: { minSize: 1, desiredSize: 1, maxSize: secret(73) },
        updateConfig: { maxUnavailable: 80 },
      }),
    "updateConfig.maxUnavailable is 80, but scalingConfig.maxSize is [secret].",
  );
  hides("a path", () => command({ dir: secret("/home/dana/shop") }), 'dir holds "[secret]", a path');
  hides(
    "a path in a script",
    () => command({ create: secret("sh /home/dana/shop/a.sh#x") }),
    'create holds "[secret]"',
  );
  hides(
    "a path in secret code",
    () =>
      dynamic({
        __provider: secret(capturing("/home/dana/shop/seed.sql").inputs.__provider),
      }),
    'The dynamic provider holds "[secret]" in ',
  );
  hides(
    "a name inside an id",
    () =>
      gkePool({
        cluster: secret("projects/acme/locations/us-east1-b/clusters/tulip"),
        autoscaling: { minNodeCount: 2, maxNodeCount: 3 },
      }),
    "initialNodeCount is 0",
  );

  it("hides nothing in the finding of another resource", async () => {
    const hidden = nodeGroup({ scalingConfig: secret(scaling(1, 2, 5).scalingConfig) }, { name: "hidden" });
    const plain = nodeGroup({ ...scaling(1, 1, 5), updateConfig: { maxUnavailable: 6 } });
    assert.deepEqual(await messagesOf([hidden, plain]), await messagesOf(plain));
  });
});

describe("a secret in the message of a user's rule", () => {
  const group = () =>
    nodeGroup({
      scalingConfig: { minSize: 1, desiredSize: 2, maxSize: secret(73) },
      labels: { key: secret("tulip-4-rose") },
    });
  const max = ({ read }, resource) => read(nodePools, resource)[0].max;
  const key = (_, { inputs }) => inputs.at("labels", "key");

  const WAYS = {
    "a size": [max, (size) => `${size.path} is ${size.value}`, "scalingConfig.maxSize is [secret]"],
    "a sum in the message": [max, (size) => `${size.value + 1} of 50`, "[secret] of 50"],
    "a sum in the data": [(...all) => [max(...all).value * 2], ([twice]) => `${twice}`, "[secret]"],
    "a sum in a text": [(...all) => `twice ${max(...all).value * 2}`, String, "twice [secret]"],
    "a Map": [(...all) => new Map([["max", max(...all).value]]), (map) => `${map.get("max")}`, "[secret]"],
    "a field": [key, (field) => `${field}, ${field.string?.slice(0, 8)}`, "[secret], [secret]"],
    "a field's text": [(...all) => `It is ${key(...all).string}.`, String, "It is [secret]."],
    "a piece of that text": [
      (...all) =>
        key(...all)
          .string.slice(0, 5)
          .toUpperCase(),
      String,
      "[secret]",
    ],
  };
  for (const [title, [dataOf, word, expected]] of Object.entries(WAYS)) {
    it(`is hidden as ${title}`, async () => {
      const rule = defineRule({
        name: "own",
        description: "Own.",
        level: "advisory",
        messages: { found: ({ data }) => word(data) },
        covers: (type) => type.startsWith("aws:"),
        resource: (resource, context) => context.report("found", { data: dataOf(context, resource) }),
      });
      assert.deepEqual(await messagesOf(group(), { policies: createPolicies({ rules: [rule] }) }), [
        expected,
      ]);
    });
  }

  it("is hidden in the reason for a gap", async () => {
    const rule = defineRule({
      name: "own",
      description: "Own.",
      level: "advisory",
      messages: {},
      covers: (type) => type.startsWith("aws:"),
      resource: (resource, context) => context.gap(`no ${key(context, resource).string}`),
    });
    assert.deepEqual(await messagesOf(group(), { policies: createPolicies({ rules: [rule] }) }), [
      "own could not check this: no [secret]. If you have checked it yourself, exempt the resource.",
    ]);
  });
});
