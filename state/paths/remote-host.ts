import type { Field } from "../../core/field";
import { segmentsOf } from "../../core/property-path";
import { wordsOf } from "../../core/text";
import type { FoundPath } from "./find-paths";
import { homeOwner, normalize } from "./machine-path";

// A dynamic resource that logs in to a host, to copy a file or run a command, holds paths of two machines.

/** The host that a resource logs in to. */
export interface Login {
  readonly user: string | undefined;
}

const CONNECTION = /^(conn|connection|ssh|winrm)( (args|config|info|options))?$/;
const HOST = /^((ssh|remote|vm|server|public) )?(host|hostname|host name|ip|ip address|address)$/;
const USER = /^((ssh|remote|vm|admin|login) )?(user|username|user name|login)$/;
const KEY = /^((ssh )?private key|ssh key|identity file|key (file|path))/;
const DATABASE = /^(database|db|dbname)\b/;

const HERE = /^(src|sources?|from|keys?|identity|pem|cert|certificate|known|read|conn|connection)$/;
const THERE =
  /^(dest|destinations?|dst|targets?|to|commands?|cmds?|inline|exec|run|create|update|delete|cwd|workdir|working|env|environment)$/;

const SSH_CLIENT = /\b(?:require|import)\(["'](?:ssh2|scp2|node-ssh|simple-ssh)\b/;

/** Code that loads an SSH client logs in somewhere, even if it captures the host or the preview cannot know it. */
export function loadsSshClient(code: string): boolean {
  return SSH_CLIENT.test(code);
}

/** The login among a resource's inputs: at the top, or in an object up to two levels down. */
export function loginOf(field: Field, levels = 2): Login | undefined {
  const named = (pattern: RegExp): Field | undefined => {
    const key = field.keys.find((each) => pattern.test(wordsOf(each).join(" ")));
    return key === undefined ? undefined : field.at(key);
  };
  if (named(DATABASE)) return undefined;
  if (named(HOST) && (named(USER) ?? named(KEY))) return { user: named(USER)?.string };

  for (const key of levels > 0 ? field.keys : []) {
    const login = loginOf(field.at(key), levels - 1);
    if (login !== undefined) return login;
  }
  // In a preview, the whole connection may be unknown. Without a user it takes a default one.
  const connection = named(CONNECTION);
  const keys = connection?.keys ?? [];
  return connection?.isUnknown || (keys.includes("host") && !keys.some((key) => DATABASE.test(key)))
    ? { user: undefined }
    : undefined;
}

/** The nearest name that tells one side from the other decides. Without one, the login's own home is the host's. */
export function isOnHost({ path, holder, standsAlone, isCertain }: FoundPath, { user }: Login): boolean {
  if (isCertain) return false;
  for (const words of segmentsOf(holder?.exact ?? "")
    .map(wordsOf)
    .reverse()) {
    if (words.includes("local")) return false;
    if (words.includes("remote")) return true;
    for (const word of words.reverse()) {
      if (HERE.test(word)) return false;
      // A script is either the text to run, or the name of a file to send.
      if (THERE.test(word) || (/^scripts?$/.test(word) && !standsAlone)) return true;
    }
  }
  return user !== undefined && homeOwner(normalize(path)) === user;
}
