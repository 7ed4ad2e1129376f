import type { Environment } from "../../core/reader";
import { wordsOf } from "../../core/text";
import { isTemporary } from "./temporary-path";

// What makes a path one machine's. Every pattern here meets a path in the form that `normalize` gives.

/** Accounts of servers, images and hosted services. A home folder of theirs is on some other machine. */
export const SERVICE_ACCOUNTS: ReadonlySet<string> = new Set(
  (
    "admin administrator airflow almalinux app application appuser argocd azureuser bitnami centos cloud-user " +
    "coder containeradministrator containeruser core debian default deploy deployer docker ec2-user fedora " +
    "git gradle guest hadoop jenkins jovyan kubernetes linuxbrew logfiles nginx nobody node nonroot opc oracle postgres " +
    "public rocky runner sagemaker-user sbx_user1051 shared site spark ssm-user ubuntu vagrant vcap webapp www-data"
  ).split(" "),
);

const HOME =
  /^(?<root>\/(?:var\/|export\/|usr\/)?home|(?:\/mnt\/[a-z]|\/[a-z]|[a-z]:|\/Volumes\/[^/]+)?\/[Uu]sers)\/(?<user>[^/]+)(?<below>\/[^/])?/;

/** Windows lets a person keep these folders on any drive, as in `D:\dana\Documents`. */
const MOVED_PROFILE =
  /^(?:[a-z]:|\/(?:mnt\/|cygdrive\/)?[a-z])\/(?:(?:data|homes?|profiles|user ?data|documents and settings)\/)?(?<user>[^/]+)\/(?:(?:my )?documents|desktop|downloads|pictures|appdata|onedrive(?: - [^/]+)?|dropbox|(?:source\/)?repos|(?:idea|pycharm)?projects)(?:\/|$)/i;
const SYNCED_FOLDER = /^[a-z]:\/(onedrive( - [^/]+)?|dropbox|my drive)\/[^/]/i;
/** What servers call the folders at the top of a drive. */
const NO_PERSON =
  /^(all users|apps?|archives?|azuredata|backups?|cfn|data|files|ftp(root)?|home|inetpub|install(ers?)?|packages|scripts|setup|shares?|sites|software|srv|storage|te?mp|tools|uploads|users|web|www(root)?|%.*|\$.*)$/i;

const CI_WORKSPACES = [
  /^\/(home|Users)\/runner\/work(\/|$)/,
  /^\/(__w|github\/workspace|drone\/src|opt\/hostedtoolcache|opt\/atlassian\/pipelines\/agent\/build)(\/|$)/,
  /^\/(var\/lib\/jenkins|var\/jenkins_home|home\/jenkins(\/agent)?)\/workspace\//,
  /^\/(var\/lib\/buildkite-agent\/builds|codebuild\/output|opt\/build[aA]gent\/work)\//,
  /^[a-z]:\/(a|gitlab-runner\/builds|buildagent\/work)\//i,
  /\/_work\/(\d+\/s|([^/]+)\/\2)(\/|$)/,
];
/** GitLab and dev containers. REST APIs have such routes too, mostly with a number next. */
const CI_WORKSPACE_OR_ROUTE = /^\/(builds|workspaces)\/(?!\d+\/)[^/]+\/[^/]/;
const WINDOWS_CHECKOUT =
  /^[a-z]:\/(code|dev|git|github|projects?|repos?|sources?|src|work|workspaces?)\/[^/]/i;
/** A file server, unless it is a cloud's. */
const NETWORK_SHARE = /^\/\/(?![^/]*\.(windows\.net|amazonaws\.com)\/)[a-z0-9][\w.$-]+\/[^/]{2}/i;

const PACKAGES = /.\/(node_modules|site-packages|\.yarn\/(cache|unplugged|__virtual__)|\.pnpm-store)(\/|$)/;
const NIX_STORE = /^\/nix\/store\/[a-z0-9]{32}-/;

/** Where images and function runtimes keep an application. */
const IMAGE_FOLDERS =
  /^\/(app|code|src|workspace|function|layers|usr\/src\/app|usr\/app|srv\/app|opt\/(app|nodejs|python)|var\/(task|runtime|lang|www)|home\/(app|node|site|jovyan)(\/app)?)(?=\/|$)/;
const SYSTEM_FOLDERS =
  /^(\/(bin|sbin|usr|etc|dev|proc|sys|lib|lib64|run|snap|opt|var\/(run|lib|log|secrets)|Applications|Library|System)|[a-z]:\/(windows|program files|program|programdata))(\/|$)/i;

export interface Evidence {
  /** The variable, property or flag that the path is given to. */
  readonly label: string;
  /** The text is the path and nothing more. */
  readonly standsAlone: boolean;
  /** It is known to be read on the machine that runs Pulumi. */
  readonly isLocal: boolean;
  /** It was written as a URL that can only name a file. */
  readonly isFileUrl: boolean;
}

/** Forward slashes, a lower-case drive letter, and no slash at the end. */
export function normalize(path: string): string {
  const slashed = path.replace(/^\\+\?\\+/, "").replace(/[\\/]+/g, "/");
  const share = /^\\\\[^?]|^\/\/[^/]/.test(path) && !/^\/?[a-z]:/i.test(slashed) ? "/" : "";
  return (
    share +
    slashed.replace(/^\/?([a-z]):/i, (_, drive: string) => `${drive.toLowerCase()}:`).replace(/(.)\/$/, "$1")
  );
}

export function isMachinePath(path: string, evidence: Evidence): boolean {
  if (isInPackages(path, evidence) || isTemporary(path)) return true;
  if ([...CI_WORKSPACES, NIX_STORE].some((pattern) => pattern.test(path))) return true;
  if (evidence.isLocal) return path.lastIndexOf("/") > 0 && !SYSTEM_FOLDERS.test(path);

  // These shapes are also those of routes, and of paths on other machines.
  const isLikely =
    isInPersonalHome(path, evidence.label) ||
    isInMovedProfile(path) ||
    [CI_WORKSPACE_OR_ROUTE, WINDOWS_CHECKOUT, SYNCED_FOLDER, NETWORK_SHARE].some((pattern) =>
      pattern.test(path),
    );
  return isLikely && (evidence.isFileUrl || !isLabelledAsElsewhere(path, evidence.label));
}

/** A checkout at `/app` shares its name with half the world's containers, so a match with it proves nothing. */
export function distinctiveFolders({ projectFolders }: Environment): string[] {
  return projectFolders.filter((folder) => isDistinctive(normalize(folder)));
}

function isDistinctive(folder: string): boolean {
  const home = HOME.exec(folder)?.groups;
  return (
    folder.lastIndexOf("/") > 0 &&
    IMAGE_FOLDERS.exec(folder)?.[0] !== folder &&
    (!home || home.below !== undefined)
  );
}

/** The account in whose home folder a path lies. */
export function homeOwner(path: string): string | undefined {
  return HOME.exec(path)?.groups?.user;
}

export function isSystemLibrary(path: string): boolean {
  return /^\/usr\/(local\/)?lib(64)?\//.test(path);
}

function isInPackages(path: string, { standsAlone }: Evidence): boolean {
  if (!PACKAGES.test(path)) return false;
  // Only the Pulumi program itself has these.
  if (path.includes("/node_modules/@pulumi/")) return !/^\/var\/task\//.test(path);
  if (IMAGE_FOLDERS.test(path) || (SYSTEM_FOLDERS.test(path) && !path.startsWith("/opt/"))) return false;
  // On a server, or under /opt, it may be a tool that a command runs there.
  return (
    !(HOME.test(path) || path.startsWith("/opt/")) || (standsAlone && !path.includes("/node_modules/.bin"))
  );
}

function isInPersonalHome(path: string, label: string): boolean {
  const { root, user, below } = HOME.exec(path)?.groups ?? {};
  if (root === undefined || user === undefined || root === "/users") return false;
  // Ids and e-mail addresses follow /Users in SCIM and Databricks, and a % starts a placeholder.
  const isId = /^(\d+|[0-9a-f-]{20,}|[.%].*)$/i.test(user) || (root === "/Users" && user.includes("@"));
  if (isId || SERVICE_ACCOUNTS.has(user.toLowerCase())) return false;
  // "/home/widgets" is a route, unless it is held as a home.
  return (
    below !== undefined ||
    !/^\/(home|Users)$/.test(root) ||
    /^(home|cwd)$|\b(HOME|PWD|home_?[dD]ir|user_?[hH]ome)$/.test(label)
  );
}

function isInMovedProfile(path: string): boolean {
  const user = MOVED_PROFILE.exec(path)?.groups?.user;
  // Under /d, only Windows's own capital tells a folder from a route.
  if (user === undefined || (/^\/[a-z]\//.test(path) && !/\/[A-Z]/.test(path))) return false;
  return !SERVICE_ACCOUNTS.has(user.toLowerCase()) && !NO_PERSON.test(user) && !SYSTEM_FOLDERS.test(path);
}

function isLabelledAsElsewhere(path: string, label: string): boolean {
  const words = wordsOf(label.replace(/\[\d+\]/g, "")).join(" ");
  if (
    /\b(remote|container|mount|guest)( (path|dir|directory|folder|home|root|file|point))?s?$|^(dst|workdir)$/.test(
      words,
    )
  ) {
    return true;
  }
  const hasExtension = /\.\w{1,8}$/.test(path);
  return (
    !hasExtension &&
    (/\b(route|endpoint|url|uri|href)s?$/.test(words) ||
      /^(route|endpoint)s\./.test(label) ||
      /^((fetch|get|post|put|patch|delete|redirect)\(\)|GET|POST|PUT|PATCH|DELETE)$/.test(label))
  );
}
