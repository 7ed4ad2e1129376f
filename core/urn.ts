// A URN reads urn:pulumi:stack::project::ParentType$Type::name, and the name may hold "::".

export function placeOf(urn: string): { readonly project: string; readonly stack: string } {
  const [stack = "", project = ""] = urn.slice("urn:pulumi:".length).split("::", 2);
  return { project, stack };
}

export function nameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** The types of the resource's ancestors below the stack, then its own. */
export function typeChainOf(urn: string): string[] {
  return (urn.split("::")[2] ?? "").split("$");
}

export function typeOf(urn: string): string {
  return typeChainOf(urn).at(-1) ?? "";
}

/** As in `container/v1beta1:NodePool`, and in the name of a package that was made for one version. */
const API_VERSION = /\/v\d[a-z0-9]*(?=:)|_(?<=-native_)[a-z0-9]+_v\d[a-z0-9]*/;

export function withoutApiVersion(type: string): string {
  return type.replace(API_VERSION, "");
}
