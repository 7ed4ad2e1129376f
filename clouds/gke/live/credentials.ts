import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type * as Google from "google-auth-library";

/** The Google provider's own variables, in its order. */
const CREDENTIAL_VARIABLES = ["GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON"];

/** Errors from here can quote a key, so they must not be shown. */
export async function accessToken(projectFolder: string | undefined): Promise<string> {
  const given = process.env.GOOGLE_OAUTH_ACCESS_TOKEN?.trim();
  if (given) return given;

  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it is large, and jest has no import()
  const { GoogleAuth } = require("google-auth-library") as typeof Google;
  const scopes = ["https://www.googleapis.com/auth/cloud-platform"];
  const token = await new GoogleAuth({
    scopes,
    credentials: await credentials(projectFolder),
  }).getAccessToken();
  if (!token) throw new Error("no token");
  return token;
}

/** A key's contents, or its path. Without one, the library looks for application default credentials. */
async function credentials(
  projectFolder: string | undefined,
): Promise<Google.GoogleAuthOptions["credentials"]> {
  const value = CREDENTIAL_VARIABLES.map((name) => process.env[name]?.trim()).find(Boolean);
  if (value === undefined) return undefined;
  const json = value.startsWith("{")
    ? value
    : new TextDecoder().decode(await readFile(locate(value, projectFolder)));
  return JSON.parse(json) as Google.GoogleAuthOptions["credentials"];
}

/** The provider runs in the project's folder, while the pack runs in its own. */
function locate(path: string, projectFolder: string | undefined): string {
  return resolve(projectFolder ?? process.env.PWD ?? "", path.replace(/^~(?=[\\/])/, homedir));
}
