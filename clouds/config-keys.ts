import { Field } from "../core/field";
import { parseJson } from "../core/json";
import { wordsOf } from "../core/text";
import type { Role } from "./pool";

export interface ConfiguredZero {
  readonly key: string;
  readonly role: Role;
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** The words that a node count's name may end in. Any other, as in `nodeDiskSize`, makes it something else. */
const SIZE_WORDS = setOf(
  "min minimum max maximum desired initial total default num number of count size capacity per zone az " +
    "node nodes nodepool nodegroup pool group cluster asg worker workers agent scaling autoscaling config " +
    "gpu spot system user eks gke aks",
);
/** Things that have nodes or clusters of their own, and counts of nodes that are no pool's size. */
const OTHER_SUBJECTS = setOf(
  "db database rds aurora postgres mysql mongo mongodb redis valkey memcached cache elasticache kafka msk " +
    "elasticsearch opensearch es cassandra spanner bigtable redshift rabbitmq zookeeper etcd consul vault " +
    "unavailable unhealthy surge",
);

const NODE_COUNT =
  /\b(nodes|(node(pool|group)?|agent) (count|num|number|min|minimum|max|maximum|desired)|(num|min|max) node$)/;
const GROUP_SIZE =
  /\b(cluster|asg|nodepool|nodegroup|(node|worker|agent) (pool|group))( [a-z]+){0,2} (size|capacity|count)\b/;
const PROVIDER_SPELLING = /\b(min|minimum|max|maximum|desired) (size|capacity|count)$/;

/** The keys of a stack's config that are named like a node count and hold 0, also inside structured values. */
export function configuredZeros(config: Readonly<Record<string, string>>): ConfiguredZero[] {
  const zeros: ConfiguredZero[] = [];
  for (const [key, text] of Object.entries(config)) {
    const name = key.slice(key.lastIndexOf(":") + 1);
    const pending = [Field.root(parseJson(text) ?? text)];
    for (const field of pending) {
      for (const child of [...field.items, ...field.values(isSizeName)]) pending.push(child);
      if (field.number !== 0) continue;
      const role = roleOf(`${name}.${field.exactPath}`);
      if (role !== undefined) zeros.push({ key: key + field.path.replace(/^(?=[^[])/, "."), role });
    }
  }
  return zeros;
}

/** A structured value may be a secret, so a key inside one is shown only if it is made of words known here. */
function isSizeName(key: string): boolean {
  return (
    /^[A-Za-z_-]+$/.test(key) &&
    wordsOf(key).every((word) => SIZE_WORDS.has(word) || SIZE_WORDS.has(word.replace(/s$/, "")))
  );
}

function roleOf(name: string): Role | undefined {
  const words = wordsOf(name).map((word) => word.replace(/^(pool|group|nodepool|nodegroup)s$/, "$1"));
  if (words.some((word) => OTHER_SUBJECTS.has(word))) return undefined;

  const ending = words.slice(words.findLastIndex((word) => !SIZE_WORDS.has(word)) + 1).join(" ");
  const isAboutNodes = ending === words.join(" ") || /\bnode ?(pool|group)\b/.test(words.join(" "));
  if (
    !NODE_COUNT.test(ending) &&
    !GROUP_SIZE.test(ending) &&
    !(isAboutNodes && PROVIDER_SPELLING.test(ending))
  ) {
    return undefined;
  }
  if (/\bmin(imum)?\b/.test(ending)) return "min";
  return /\bmax(imum)?\b/.test(ending) ? "max" : "desired";
}
