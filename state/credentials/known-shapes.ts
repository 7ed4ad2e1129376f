import { isPlaceholder, looksRandom } from "./named-values";

// Credentials that show what they are, whatever holds them. Every repetition has a bound, so that time stays linear.

const TOKENS = {
  "a GitHub token": /gh[oprsu]_[A-Za-z0-9]{36}|github_pat_\w{60}/,
  "a GitLab token": /glpat-[\w-]{20}/,
  "a Slack token": /xox[abpr]-\d{6,20}-[\w-]{20}/,
  "a Slack webhook": /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20}/,
  "a Stripe key": /[rs]k_live_[A-Za-z0-9]{20}/,
  "a Pulumi token": /pul-[0-9a-f]{40}/,
  "an npm token": /npm_[A-Za-z0-9]{36}/,
  "a DigitalOcean token": /do[opr]_v1_[0-9a-f]{64}/,
  "a Vault token": /hvs\.[\w-]{24}/,
  "a Google token": /ya29\.[\w.-]{30}/,
  "a signed token": /eyJ[\w-]{8,500}\.eyJ[\w-]{8,4000}\.[\w-]{20}/,
  "a token": /(?:Bearer|Basic) [\w.~+/-]{16,200}/,
};
const KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(
  `(?<![\\w-])(?:${Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join("|")})`,
  "g",
);

/** The header alone is what code looks for in a key that it is given. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]{0,200}?[A-Za-z0-9+/]{40}/;
const URL_PASSWORD = /:\/\/[^\s:/@"']{0,128}:([^\s/@"']{1,256})@[\w[]/g;

/** What kind of credential a text holds, as a message names it. */
export function knownShapeIn(text: string): string | undefined {
  // Few texts hold one, and `matchAll` compiles a copy of its pattern.
  for (const [token, ...groups] of text.search(TOKEN) < 0 ? [] : text.matchAll(TOKEN)) {
    // Documentation fills a token with one letter, and "Basic" starts sentences too.
    if (looksRandom(token) && !/(.)\1{9}/.test(token)) return KINDS[groups.findIndex(Boolean)];
  }
  if (PRIVATE_KEY.test(text)) return "a private key";
  for (const [, password = ""] of text.matchAll(URL_PASSWORD))
    if (!isPlaceholder(password)) return "a URL with a password";
  return undefined;
}
