import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { KnownSize } from "../../clouds/size";
import type { Finding } from "../../core/finding";
import { grouped } from "../../core/groups";
import { isObject, parseJson } from "../../core/json";
import { numbersIn } from "../../core/secrets";
import { ENCRYPTED } from "../../core/wire";
import { pathInRepository } from "../positions";
import type { Project } from "../project";
import { type Related, reported, type ReportedFinding } from "../result";

/** A finding on its way to a report, with the sizes that the program gave and that it rests on. */
export interface SizedFinding extends ReportedFinding {
  readonly sizes?: readonly Pick<KnownSize, "path" | "value">[];
}

export function withSizes(finding: Finding): SizedFinding {
  const sizes = Object.values(finding.data)
    .filter(isObject)
    .filter((size) => ![size.isSecret, size.isIgnored, size.isFromState, size.origin].some(Boolean))
    .flatMap(({ path, value }) =>
      typeof path === "string" && typeof value === "number" ? { path, value } : [],
    );
  // A mask in the message may stand for any of them.
  return finding.problem.includes(ENCRYPTED) ? reported(finding) : { ...reported(finding), sizes };
}

/** For each of a finding's sizes that exactly one key of the stack's config holds, the line of that key. */
export function configSources(
  config: Readonly<Record<string, string>>,
  stack: string,
  project: Project,
): (sizes: NonNullable<SizedFinding["sizes"]>) => Related[] {
  const files = [join(dirname(project.file), `Pulumi.${stack}.yaml`), project.file].filter(existsSync);
  const texts = files.map((file) => [file, readFileSync(file, "utf8").split("\n")] as const);
  const holders = grouped(Object.keys(config), (key) => [
    ...new Set(numbersIn(parseJson(config[key] ?? ""))),
  ]);
  return (sizes) =>
    sizes.flatMap(({ path, value }) => {
      const [key, another] = holders.get(value) ?? [];
      if (key === undefined || another !== undefined) return [];
      // The project's own keys may stand without their namespace.
      const names = [key, key.slice(key.indexOf(":") + 1)];
      const places = texts.map(([file, lines]) => ({
        file: pathInRepository(file),
        line:
          1 +
          lines.findIndex((line) =>
            names.some((name) => line.trim().replaceAll(/["']/g, "").startsWith(`${name}:`)),
          ),
        label: `${key} is the likely source of ${path}`,
      }));
      return places.find(({ line }) => line > 0) ?? [];
    });
}
