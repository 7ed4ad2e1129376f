import { PolicyConfig } from "../../core/config";
import { isObject } from "../../core/json";
import { SECRET, SIGNATURE, UNKNOWN } from "../../core/wire";
import { checkStack } from "../../core/driver";
import { rulesWith } from "../../hosts/rules";
import { resourcesOf } from "../../hosts/state/resources";
import type { SavedResource } from "../../hosts/state/saved-state";
import type { Case } from "./cases";

// Hides each input of a case in turn, at every depth.

const ENCRYPTED = { [SIGNATURE]: SECRET, ciphertext: "" };
const rules = rulesWith();

/** A value that cannot be read never adds a block, and an encrypted one takes none away in silence. */
export async function unreadableFault({
  id,
  resources,
  config: written = {},
}: Pick<Case, "id" | "resources" | "config">): Promise<string | undefined> {
  const config = new PolicyConfig(written, "advisory");
  async function judge(
    stack: readonly SavedResource[],
  ): Promise<{ blocks: Set<string>; isUnchecked: boolean }> {
    const environment = { now: new Date(), stackConfig: {}, projectFolders: [] };
    const { findings } = await checkStack(rules, config, resourcesOf(stack), environment);
    const blocking = findings.filter(
      ({ level, exemption }) => level === "mandatory" && exemption === undefined,
    );
    return {
      blocks: new Set(blocking.map(({ urn = "" }) => urn)),
      isUnchecked: findings.some(({ policy }) => policy === "unchecked"),
    };
  }

  const whole = await judge(resources);
  for (const [index, resource] of resources.entries()) {
    for (const hidden of [UNKNOWN, ENCRYPTED]) {
      for (const [path, inputs] of hidingEach(resource.inputs, hidden)) {
        const { blocks, isUnchecked } = await judge(resources.with(index, { ...resource, inputs }));
        const subject = `${id}: with ${path} of ${resource.type} ${hidden === UNKNOWN ? "unknown" : "encrypted"}`;
        if ([...blocks].some((urn) => !whole.blocks.has(urn))) return `${subject}, it gains a block`;
        if (hidden === ENCRYPTED && blocks.size < whole.blocks.size && !isUnchecked)
          return `${subject}, a block goes in silence`;
      }
    }
  }
  return undefined;
}

function* hidingEach(value: unknown, hidden: unknown): Iterable<[path: string, changed: unknown]> {
  if (!(isObject(value) || Array.isArray(value)) || SIGNATURE in value) return;
  for (const [key, child] of Object.entries(value)) {
    const having = (changed: unknown): unknown =>
      Array.isArray(value) ? value.with(Number(key), changed) : { ...value, [key]: changed };
    yield [key, having(hidden)];
    for (const [path, changed] of hidingEach(child, hidden)) yield [`${key}.${path}`, having(changed)];
  }
}
