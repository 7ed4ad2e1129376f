import { program } from "../programs";

// Each of these is code that declares a resource under `name`.

/** A dynamic resource whose provider evaluates `source` whenever it runs, with `value` captured. */
export const dynamic = (value, source, { options = "", diff = "", inputs = "{}" } = {}) => `
  const value = ${value};
  const run = (props) => ({ id: name, outs: { ...props, bytes: String(${source}).length } });
  const provider = {
    create: async (props) => run(props),
    update: async (id, olds, props) => run(props),
    delete: async (id) => fs.appendFileSync(process.env.DELETIONS, id + "\\n"),
    ${diff}
  };
  new (class extends pulumi.dynamic.Resource {})(provider, name, ${inputs}, { ${options} });`;

export const callback = (value, source, options = "") =>
  `const value = ${value}; new aws.lambda.CallbackFunction(name, { role: new aws.iam.Role(name + "-role", { assumeRolePolicy: "{}" }), callback: async () => ${source} }, { ${options} });`;

/** A provider, with a resource that it manages. */
export const provider = (pack, inputs) => (file) => `
  const provider = new pulumi.ProviderResource("${pack}", name, ${inputs.replaceAll("FILE", file)});
  new pulumi.CustomResource("${pack}:index:Thing", name + "-thing", {}, { provider });`;

/** The files of a program with these declarations, by name. */
export const programOf = (steps: [name: string, code: string][], files = {}) =>
  program(steps.map(([name, code]) => `{ const name = "${name}"; ${code} }`).join("\n"), files);
