import type { Field } from "../../../core/field";
import { isStartUpTaint } from "../../taints";

// The labels and taints that nodes register with.

export interface NodeMark {
  readonly kind: "label" | "taint";
  readonly key: string;
  /** As its tag must hold it, which for a taint is `value:effect`. Undefined when it is not known. */
  readonly value: string | undefined;
}

const KEY = /^([a-z\d][a-z\d.-]{0,252}\/)?[a-z\d][\w.-]{0,62}$/i;
const PLAIN_VALUE = /^[\w.:-]*$/;
const KUBELET_FLAG = /--(node-labels|register-with-taints)[= ]\\?["']?([^\s"'\\]+)/g;
const TOML_TABLE = /^\[settings\.kubernetes\.node-(label|taint)s\]/;
const TOML_ENTRY = /^"?([^\s"=]+)"? *= *\[?"([^"]*)"/;

/** The autoscaler works these out for itself, or no pod selects them. */
const BUILT_IN_LABEL =
  /^(((beta|failure-domain\.beta|topology)\.)?kubernetes\.io\/|node\.kubernetes\.io\/instance-type$|eks\.amazonaws\.com\/)/;

/** Whether the autoscaler must be told of it, to plan a node for an empty group. */
export function needsTag({ kind, key, value }: NodeMark): boolean {
  if (!KEY.test(key)) return false;
  return kind === "label"
    ? !BUILT_IN_LABEL.test(key)
    : !isStartUpTaint(key) && !value?.endsWith(":PreferNoSchedule");
}

/** From the kubelet's flags, or Bottlerocket's settings. */
export function marksInUserData(text: string): NodeMark[] {
  const marks: NodeMark[] = [];
  let table: string | undefined;
  for (const line of text.split("\n").map((each) => each.trim())) {
    if (line.startsWith("#")) continue;
    if (line.startsWith("[")) table = TOML_TABLE.exec(line)?.[1];
    const [, key, value] = (table === undefined ? null : TOML_ENTRY.exec(line)) ?? [];
    if (key !== undefined) marks.push({ kind: table === "label" ? "label" : "taint", key, value });
    for (const [, flag, list = ""] of line.matchAll(KUBELET_FLAG))
      for (const entry of list.split(","))
        marks.push(markIn(flag === "node-labels" ? "label" : "taint", entry));
  }
  return marks;
}

/** It reads `key=value`, `key=value:effect` or `key:effect`. The shell may have yet to fill in the value. */
function markIn(kind: NodeMark["kind"], entry: string): NodeMark {
  const [key = ""] = entry.split(/[=:]/, 1);
  const value = entry.slice(key.length).replace(/^=/, "");
  return { kind, key, value: PLAIN_VALUE.test(value) ? value : undefined };
}

/** From the arguments of a self-managed eks component. */
export function marksInRequest(request: Field): NodeMark[] {
  const [labels, taints] = [request.at("labels"), request.at("taints")];
  return [
    ...labels.keys.map((key): NodeMark => ({ kind: "label", key, value: labels.at(key).string })),
    ...taints.keys.map((key): NodeMark => {
      const parts = ["value", "effect"].map((part) => taints.at(key, part).string);
      return { kind: "taint", key, value: parts.includes(undefined) ? undefined : parts.join(":") };
    }),
  ];
}
