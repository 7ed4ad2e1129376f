import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { scratchFolder, writeFiles } from "../../../tools/engine/files";
import { callback, dynamic, provider } from "./declarations";
import { type Case, CONTENTS } from "./paths-journey";

export const TOKEN = `${CONTENTS}-Zq81xTq7`;
const FROM_ENVIRONMENT = "process.env.SHOP_TOKEN!";

/** A module as Git and TypeScript make it on Windows, where both default to CRLF. */
function builtOnWindows(gitattributes: string, newLine = "crlf") {
  const cwd = scratchFolder();
  const git = (...args) =>
    execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd, stdio: "ignore" });
  writeFiles(cwd, {
    ".gitattributes": gitattributes,
    "label.ts": "export function label() {\n  return `a\nb`;\n}\n",
  });
  git("init");
  git("add", ".");
  rmSync(join(cwd, "label.ts"));
  git("checkout", "label.ts");
  const { options } = ts.convertCompilerOptionsFromJson(
    { newLine, target: "es2020", module: "commonjs" },
    cwd,
  );
  return ts.transpile(readFileSync(join(cwd, "label.ts"), "utf8"), options);
}

const updating = (name, fixes: string[], faulty, fixed): Case => ({
  name,
  fixes,
  faulty,
  fixed,
  effect: "update",
});
const unstable = (...args: Parameters<typeof updating>): Case => ({ ...updating(...args), isUnstable: true });

/** A resource can be running only if its provider has not yet come to the line that uses the value. */
const lost = (name, value, plain, rebuilt, use) =>
  updating(
    name,
    ["capturePlainData"],
    dynamic(value, `props.later && value.${use}`),
    dynamic(plain, `${rebuilt}.${use}`),
  );

const holdingToken = (token) => dynamic(`{ token: ${token} }`, "value.token");
const callbackWithVariable = callback("0", FROM_ENVIRONMENT).replace(
  "callback:",
  `environment: { variables: { SHOP_TOKEN: pulumi.secret(${FROM_ENVIRONMENT}) } }, callback:`,
);

/** As in the SDKs, an input that is not text goes as JSON. */
const configured = (name, fixes: string[], pack, faulty, fixed): Case => {
  const declare = (inputs) => {
    const entries = Object.entries(inputs).map(([key, value]) => [
      key,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    return provider(pack, JSON.stringify(Object.fromEntries(entries)))("");
  };
  return updating(name, [...fixes, "storeProvider"], declare(faulty), declare(fixed));
};
const version = "4.31.0";
const roleArn = "arn:aws:iam::111122223333:role/deploy";
const address = "111122223333.dkr.ecr.eu-west-1.amazonaws.com";

export const STATE_CASES: Case[] = [
  lost("set", 'new Set(["eu"])', '["eu"]', "new Set(value)", 'has("eu")'),
  lost("map", 'new Map([["eu", 1]])', '[["eu", 1]]', "new Map(value)", 'get("eu")!.toFixed()'),
  lost("date", "new Date(0)", "0", "new Date(value)", "toISOString()"),
  lost("buffer", 'Buffer.from("a")', '"YQ=="', 'Buffer.from(value, "base64")', "toString()"),
  updating(
    "crlf",
    ["useLineFeeds"],
    dynamic('require("./crlf.js").label', "value()"),
    dynamic('require("./lf.js").label', "value()"),
  ),
  // An odd number is on no whole minute.
  unstable(
    "time",
    ["readClockInside"],
    dynamic("2 * Math.floor(Date.now() / 2) + 1", "value"),
    dynamic("0", "Date.now()"),
  ),
  unstable(
    "environment",
    ["readEnvironmentInside"],
    dynamic("{ ...process.env }", "Object.keys(value)"),
    dynamic("0", `${FROM_ENVIRONMENT}.trim()`),
  ),
  unstable(
    "callback-environment",
    ["giveCallbackVariables"],
    callback("{ ...process.env }", "value"),
    callbackWithVariable,
  ),

  updating(
    "token",
    ["readCredentialInside"],
    holdingToken(FROM_ENVIRONMENT),
    dynamic("0", `${FROM_ENVIRONMENT}.trim()`),
  ),
  updating(
    "token-secret",
    ["captureAsSecret", "rotateCredential"],
    holdingToken(FROM_ENVIRONMENT),
    dynamic(`pulumi.secret("${TOKEN}-new")`, "value.get().trim()"),
  ),
  updating(
    "callback-token",
    ["giveCallbackCredential"],
    callback(`{ token: ${FROM_ENVIRONMENT} }`, "value.token"),
    callbackWithVariable,
  ),

  // Each provider is a process of its own, so these are few.
  configured(
    "aws-token",
    ["useTokenFromEnvironment", "assumeRoleInProvider", "useTokenFile"],
    "aws",
    {
      version,
      accessKey: "a",
      secretKey: "b",
      token: TOKEN,
      assumeRoleWithWebIdentity: { webIdentityToken: TOKEN },
    },
    { version, assumeRoles: [{ roleArn }], assumeRoleWithWebIdentity: { webIdentityTokenFile: "token" } },
  ),
  configured(
    "google-token",
    ["useTokenFromEnvironment", "impersonateInProvider"],
    "gcp",
    { version: "10.1.0", accessToken: TOKEN },
    { version: "10.1.0", impersonateServiceAccount: "deploy@acme.example.test" },
  ),
  configured(
    "docker",
    ["useDockerLogin"],
    "docker",
    { registryAuth: [{ address, username: "AWS", password: TOKEN }] },
    { registryAuth: [{ address, configFile: "~/.docker/config.json" }] },
  ),
];

export const stateFiles = () => ({
  "crlf.js": builtOnWindows(""),
  "lf.js": builtOnWindows("* text=auto eol=lf", "lf"),
});
