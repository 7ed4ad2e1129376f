import { Project, type ProjectOptions } from "../../tools/engine/project";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf } from "../../tools/examples";

const IMPORTS = {
  pulumi: "@pulumi/pulumi",
  aws: "@pulumi/aws",
  eks: "@pulumi/eks",
  gcp: "@pulumi/gcp",
  fs: "fs",
  path: "path",
};

/** The files of a program, which imports what its body uses. */
export function program(body: string, more = {}) {
  const imports = Object.entries(IMPORTS)
    .filter(([name]) => body.includes(`${name}.`))
    .map(([name, from]) => `import * as ${name} from "${from}";`);
  return {
    "cluster.ts": filesOf("eks-zero-size")["cluster.ts"],
    "index.ts": [...imports, body].join("\n"),
    ...more,
  };
}

export async function projectWith(files, options: Partial<ProjectOptions> = {}) {
  return Project.create(await currentToolchain(), { files, ...options });
}

/** A resource of any type, without its SDK. */
export const declare = (type, name, inputs, options = {}) =>
  `new pulumi.CustomResource(${[type, name, inputs, options].map((each) => JSON.stringify(each)).join(", ")});`;
