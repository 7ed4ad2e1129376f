import ts from "typescript";
import { Project, type ProjectOptions } from "../../tools/engine/project";
import { currentToolchain } from "../../tools/engine/toolchain";
import { filesOf } from "../../tools/examples";

/** The module that `pulumi` stands for in some code. The part that declares resources loads in a third of the time. */
export const sdkFor = (code: string) =>
  /pulumi\.(?!\w*Resource\()/.test(code) ? "@pulumi/pulumi" : "@pulumi/pulumi/resource";

/** Compiled here, a program need not load a compiler in every run. */
export const compiled = (source: string) =>
  ts.transpile(source, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2020 });

/** The files of a program, which imports what its body uses. */
export function program(body: string, more = {}) {
  const modules = {
    pulumi: sdkFor(body),
    aws: "@pulumi/aws",
    eks: "@pulumi/eks",
    gcp: "@pulumi/gcp",
    fs: "fs",
    path: "path",
  };
  const imports = Object.entries(modules)
    .filter(([name]) => body.includes(`${name}.`) && !body.includes(`const ${name} =`))
    .map(([name, from]) => `import * as ${name} from "${from}";`);
  return {
    "cluster.js": compiled(filesOf("eks-zero-size")["cluster.ts"]),
    "index.js": compiled([...imports, body].join("\n")),
    ...more,
  };
}

export async function projectWith(files, options: Partial<ProjectOptions> = {}) {
  return Project.create(await currentToolchain(), { files, ...options });
}

/** A resource of any type, without its SDK. */
export const declare = (type, name, inputs, options = {}) =>
  `new pulumi.CustomResource(${[type, name, inputs, options].map((each) => JSON.stringify(each)).join(", ")});`;
