import { type Fix, partsOf } from "../../core/fix";
import { sentences } from "../../core/text";

const BY_KEY = {
  address: (address) => Object.values(address).join("/"),
  inside: (advice) => partsOf(advice).map((fix) => (fix as Fix).id),
};

/** A finding's data in a form that a test can state on one line: sizes as text, a pool as its cloud's name. */
export function evidenceOf(data) {
  if (Array.isArray(data)) return data.map(evidenceOf);
  if (typeof data !== "object" || data === null) return data;
  if ("path" in data && "value" in data && "isIgnored" in data) return sizeOf(data);
  if ("traits" in data) return data.traits.cloud;
  if ("fixes" in data)
    return { reason: sentences(data.reason, ...(partsOf(data.fixes) as Fix[]).map(({ text }) => text)) };
  return Object.fromEntries(
    Object.entries(data)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [key, (BY_KEY[key] ?? evidenceOf)(value)]),
  );
}

function sizeOf({ path, value, isIgnored, origin }) {
  return `${path} = ${value}${isIgnored ? ", ignored" : ""}${origin === undefined ? "" : ` (${origin})`}`;
}
