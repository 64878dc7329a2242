import { anyOf } from "../../patterns";
import { isCredentialName, holdsCredentials } from "./names";

/** A constant: a digest would let a weak password be guessed. */
export const MASK = "[redacted]";

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(-----END [A-Z ]{1,50}-----|$)/g;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,300}@/g;
const URL_TOKEN = /(:\/\/)[\w-]{16,300}@/g;
const DRIVER_PASSWORD = /(?<![\w.-])([\w.-]{1,64}:)[^\s@]{1,200}(?=@(?:tcp|unix)\()/g;
const CHAT_HOOK =
  /(hooks\.slack\.com\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/|webhook\.office\.com\/)[^\s"']+/g;
/** `host:port:database:user:password`, as a whole line or a quoted word. */
const PGPASS_LINE =
  /((?:^[ \t]{0,40}|["'])[\w.*/-]{1,253}:(?:\d{4,5}|\*):[a-z_*][\w.-]{0,62}:[a-z_*][\w.@-]{0,99}:)(?![\da-f]{0,4}:[\da-f:]{0,30}(?![^\s"'/]))[^\s"']{1,200}(?=["']|[ \t\r]{0,8}$)/gim;
const AUTHORIZATION = /\b(Bearer|Basic) +(?![a-z]+\b(?![-_.=]))[\w.~+/=-]{6,}/g;
const TOKEN_SHAPE = anyOf([
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Token
  /(?:AKIA|ASIA)[A-Z\d]{16}/, // AWS
  /gh[pousr]_\w{20,}/, // GitHub
  /github_pat_\w{20,}/, // GitHub
  /glpat-[\w-]{16,}/, // GitLab
  /xox[abeprs]-[\w-]{10,}/, // Slack
  /[sr]k[-_](?:live|test|proj|ant)[-_][\w-]{10,}/, // Stripe, OpenAI and Anthropic
  /AIza[\w-]{30,}/, // Google
  /hv[sb]\.[\w-]{20,}/, // Vault
  /SG\.[\w-]{16,}\.[\w-]{16,}/, // SendGrid
]);
const KNOWN_TOKEN = new RegExp(String.raw`(?<![\w-])(?:${TOKEN_SHAPE.source})`, "g");
const SHORTEST_LONG_WORD = 24;
const LONG_WORD = new RegExp(String.raw`(?<![\w+/-])[\w+/-]{${SHORTEST_LONG_WORD},}={0,2}`, "g");
const XML_ELEMENT = /<([\w.:-]{1,64})>[^<]{1,500}(?=<\/)/g;
const CLIENT_PASSWORD =
  /(\b(?:mysql\w*|mariadb) [^\n]{0,200}?-p|\bredis-cli [^\n]{0,200}?-a |(?:^| )(?:-u|--user) [\w.@-]{1,64}:)[^\s"']+/g;
const FLAG_AND_VALUE = /(?<![\w-])(--?[a-zA-Z][\w.-]{1,63}) +(?!-)("[^"\n]*"|'[^'\n]*'|\S+)/g;
/** `name=`, `name: `, `"name": ` and `name => `, also inside JSON that is itself quoted. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]{2,80})(\\?["']?[ \t]{0,8}(?:=>|:=|[:=])[ \t]{0,8})/g;
const VALUE = /\\"(?:(?!\\").)*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s&"]+/y;
const SHORT_VALUE = /(["']?)[\w+-]{8,200}={0,2}\1(?![^\s&,;}"'])/y;
const NAME_THEN_VALUE =
  /(\b(?:name|key)\\?["']?[:=] ?\\?["']?([\w.-]{1,80})\\?["']?[,\s]{1,60}\\?["']?value\\?["']?[:=] ?)(\\"(?:(?!\\").)*\\"|"(?:[^"\\\n]|\\.)*"|[^\n]+)/gi;
const WHOLE_LINE = /^([ \t]*(?:- |export |set )?["']?([\w.-]{2,80})["']?[ \t]*[:=][ \t]*)(\S.*)$/;
const BLOCK_HEAD = /^([ \t]*(?:- )?["']?([\w.-]{2,80})["']?:)[ \t\r]*$/;
const JSON_COLLECTION =
  /("([\w.-]{2,80}s)"\s{0,8}:\s{0,8})(?:\[[^[\]]{1,2000}\]|\{[^{}]{1,2000}\})/g;
/** As in SQL, `.netrc` and messages. Without quotes, only a digit tells a value from the next word. */
const IN_PROSE =
  /(\b(?:password|identified by) )(?:'[^'\n]{1,200}'|"[^"\s]{1,200}")|((?<![\w-])(?:password|token|(?:x-)?api[ -]?key) \\?["']?)(?=[\w+=-]{0,200}\d)[\w+=-]{10,200}/gi;
const DIRECTIVE = /^([ \t]*([\w.-]{2,80})[ \t]+)("[^"]*"|\S+);?[ \t\r]*$/;

/** Switches and references to other variables, which a diff should go on showing. */
export function isHarmlessValue(value: string): boolean {
  return /^["']?(|true|false|yes|no|null|none|[{[]|\[\]|\{\}|\$\(\w+\)|\$\{?[A-Z_]+\}?)["']?,?$/i.test(
    value,
  );
}

/** Generated keys switch between cases and digits far more often than words and paths do. */
function looksRandom(word: string): boolean {
  if (!/[a-z]/.test(word) || !/[A-Z]/.test(word) || !/\d/.test(word)) return false;
  const runs = word.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return runs / word.length > 0.42;
}

/** A UUID, or a word in which letters and digits alternate as they do in no name. */
export function looksGenerated(value: string): boolean {
  if (!/^["']?[\w+=-]{8,512}["']?,?$/.test(value)) return false;
  return (
    /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.test(value) ||
    value.split(/[_-]/).some((word) => (word.match(/[a-z]+|\d+/gi)?.length ?? 0) >= 6)
  );
}

/** In "cannot get token: context canceled" the word after the colon is the rest of a sentence. */
function isProse(name: string, separator: string, value: string): boolean {
  if (separator !== ": ") return false;
  if (/pass|pwd/i.test(name)) return /^(not|no|failed|invalid|error|secrets?)$/.test(value);
  return /^[A-Za-z][a-z]{0,13}[:,.]?$/.test(value);
}

function maskAssignments(line: string): string {
  let result = "";
  let done = 0;
  for (const { 0: whole, 1: name = "", 2: separator = "", index } of line.matchAll(ASSIGNMENT)) {
    // The user in `system:serviceaccount:external-secrets:default` is no assignment.
    if (index < done || (separator === ":" && line[index - 1] === ":")) continue;
    const isBareKey = name === "key";
    if (!isBareKey && !isCredentialName(name)) continue;
    const start = index + whole.length;
    const pattern = isBareKey ? SHORT_VALUE : VALUE;
    pattern.lastIndex = start;
    const value = pattern.exec(line)?.[0];
    if (!value || isHarmlessValue(value) || isProse(name, separator, value)) continue;
    if (isBareKey && !looksGenerated(value)) continue;
    const quote = /^\\?["']/.exec(value)?.[0] ?? "";
    result += `${line.slice(done, start)}${quote}${MASK}${quote}`;
    done = start + value.length;
  }
  return result + line.slice(done);
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** YAML lets the items of a list stand at the indent of its name. */
function isInBlock(line: string, indent: number): boolean {
  const isItem = indentOf(line) === indent && line.trimStart().startsWith("- ");
  return indentOf(line) > indent || isItem || !line.trim();
}

/** Configuration files: the value is the rest of the line, or the indented block below it. */
function maskLines(text: string): string {
  const lines: string[] = [];
  let blockIndent: number | undefined;
  for (const line of text.split("\n")) {
    if (blockIndent !== undefined && isInBlock(line, blockIndent)) continue;
    blockIndent = undefined;
    const [, opening, blockName = ""] = BLOCK_HEAD.exec(line) ?? [];
    if (holdsCredentials(blockName)) {
      blockIndent = indentOf(line);
      lines.push(`${opening} ${MASK}`);
      continue;
    }
    const [, head, name = "", value = ""] =
      WHOLE_LINE.exec(line.trimEnd()) ?? DIRECTIVE.exec(line) ?? [];
    if (head === undefined || !isCredentialName(name) || isHarmlessValue(value)) {
      lines.push(maskAssignments(line));
      continue;
    }
    if (/^[|>][+-]?$/.test(value)) blockIndent = indentOf(line);
    lines.push(head + MASK);
  }
  return lines.join("\n");
}

/** A quick first look, which must let through every name that `isCredentialName` takes. */
const MAY_NAME_A_CREDENTIAL = anyOf(
  [
    /pass|pw|secret|token|cred|key|auth|bearer|dsn|salt|psk|cookie|sig|pat|pin/,
    /webhook|connection|hmac|seed|identified|licen[cs]e/,
  ],
  "i",
);

/** Something stands between every name and its value. */
const SEPARATOR = /[\s:=>]/;

function maskNamedValues(text: string): string {
  if (!SEPARATOR.test(text) || !MAY_NAME_A_CREDENTIAL.test(text)) return text;
  const masked = text
    .replace(NAME_THEN_VALUE, (whole, head: string, name: string) =>
      isCredentialName(name) ? `${head}"${MASK}"` : whole,
    )
    .replace(JSON_COLLECTION, (whole, head: string, name: string) =>
      holdsCredentials(name) ? `${head}"${MASK}"` : whole,
    )
    .replace(IN_PROSE, `$1$2${MASK}`)
    .replace(XML_ELEMENT, (whole, name: string) =>
      isCredentialName(name) ? `<${name}>${MASK}` : whole,
    )
    .replace(FLAG_AND_VALUE, (whole, flag: string) =>
      isCredentialName(flag) ? `${flag} ${MASK}` : whole,
    );
  return maskLines(masked);
}

/** A quick first look, which must let through all that `maskKnownForms` masks. */
const MAY_HAVE_A_KNOWN_FORM = anyOf([
  /-----BEGIN|:\/\/|@tcp|@unix|hooks\.slack|discord|webhook\.office/,
  /mysql|mariadb|redis-cli|-u |--user |Bearer |Basic |:[\d*]{1,5}:[a-zA-Z_*]/,
  /eyJ|A[KS]IA|gh[pousr]_|github_pat_|glpat-|xox|k[-_](?:live|test|proj|ant)|AIza|hv[sb]\.|SG\./,
]);

function maskKnownForms(text: string): string {
  if (!MAY_HAVE_A_KNOWN_FORM.test(text)) return text;
  return text
    .replace(PRIVATE_KEY, MASK)
    .replace(URL_PASSWORD, `$1${MASK}@`)
    .replace(URL_TOKEN, `$1${MASK}@`)
    .replace(DRIVER_PASSWORD, `$1${MASK}`)
    .replace(CHAT_HOOK, `$1${MASK}`)
    .replace(CLIENT_PASSWORD, `$1${MASK}`)
    .replace(AUTHORIZATION, `$1 ${MASK}`)
    .replace(KNOWN_TOKEN, MASK)
    .replace(PGPASS_LINE, `$1${MASK}`);
}

function maskRandomWords(text: string): string {
  if (text.length < SHORTEST_LONG_WORD || !/[A-Z]/.test(text)) return text;
  return text.replace(LONG_WORD, (word) => (looksRandom(word) ? MASK : word));
}

const SHORTEST_CREDENTIAL = 6;
const MAX_ROUNDS = 5;

/** Masks what looks like a credential in free text, by its name or its form. Best effort. */
export function redactText(text: string): string {
  // PostgreSQL cannot hold a NUL.
  let result = text.includes("\0") ? text.replaceAll("\0", "\ufffd") : text;
  if (result.length < SHORTEST_CREDENTIAL) return result;
  // One mask can uncover another pattern, and text that is masked again must stay as it is.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const masked = maskNamedValues(maskRandomWords(maskKnownForms(result)));
    if (masked === result) break;
    result = masked;
  }
  return result;
}
