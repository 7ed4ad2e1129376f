import { callbackTypes, providers } from "../../clouds/all";
import type { ProviderSettings } from "../../core/provider-settings";
import { withoutApiVersion } from "../../core/urn";
import { isDynamic } from "../../state/code";
import { TOKEN_INPUTS } from "../../state/credentials/short-lived-tokens";
import { LOCAL_PROPERTIES, type LocalProperties } from "../../state/paths/local-inputs";

// Which resources the policies on state read. `state/` knows its own, and each cloud adds some.

export const localProperties: ReadonlyMap<string, LocalProperties> = new Map([
  ...LOCAL_PROPERTIES,
  ...providers.flatMap(([type, { paths, takesContents }]) =>
    paths ? [[type, { cause: takesContents ? "key-file" : "provider", paths }] as const] : [],
  ),
]);

export const tokenInputs: ReadonlyMap<string, ProviderSettings["tokens"]> = new Map([
  ...TOKEN_INPUTS,
  ...providers.flatMap(([type, { tokens }]) => (tokens ? [[type, tokens] as const] : [])),
]);

export function entryFor<Entry>(table: ReadonlyMap<string, Entry>, type: string): Entry | undefined {
  return table.get(type) ?? table.get(withoutApiVersion(type));
}

export function mayHoldCode(type: string): boolean {
  return isDynamic(type) || callbackTypes.includes(type);
}
