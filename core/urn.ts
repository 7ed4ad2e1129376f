// A URN reads urn:pulumi:stack::project::ParentType$Type::name, and the name may hold "::".

export function placeOf(urn: string): { readonly project: string; readonly stack: string } {
  const [stack = "", project = ""] = urn.slice("urn:pulumi:".length).split("::", 2);
  return { project, stack };
}

/** What follows the third "::". */
const NAME = /^(?:(?:[^:]|:(?!:))*::){3}(.*)/s;

export function nameOf(urn: string): string {
  return NAME.exec(urn)?.[1] ?? "";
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

/** Nearly every look-up by type asks, and there are few types. */
const unversioned = new Map<string, string>();

export function withoutApiVersion(type: string): string {
  let plain = unversioned.get(type);
  if (plain === undefined) unversioned.set(type, (plain = type.replace(API_VERSION, "")));
  return plain;
}
