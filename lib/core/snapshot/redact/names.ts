const CREDENTIAL_STEM =
  /passw|passphrase|secret|token|credential|(api|access|private|user|auth|master|license)key/;
const CREDENTIAL_WORDS = new Set(
  "pass pwd pw creds bearer dsn salt psk requirepass masterauth authorization".split(" "),
);
/** These mean a credential only at the end of a name: `basicAuth`, but not `authMode`. */
const CREDENTIAL_ENDINGS = new Set("auth cookie sig signature pat pin keys hmac seed".split(" "));

/** A name that ends so says where a credential is, or how it is used. */
const HARMLESS_ENDINGS = new Set(
  (
    "name names namespace ref refs path file dir type kind enabled ttl url uri endpoint mode " +
    "method policy provider source store seconds timeout expiry expiration length time version " +
    "audience arn class selector"
  ).split(" "),
);
const HARMLESS_KEYS = new Set(
  (
    "topology label taint annotation tag selector match public partition primary sort routing " +
    "cache config map"
  ).split(" "),
);

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

function judge(name: string): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? "";
  if (HARMLESS_ENDINGS.has(last)) return /webhook ?ur[il]$/.test(words.join(" "));
  if (last === "key" || last === "keys") {
    // A bare `key` is a selector's or a Secret reference's; `KEY` is an environment variable.
    return words.length > 1 ? !HARMLESS_KEYS.has(words.at(-2) ?? "") : name === "KEY";
  }
  if (
    CREDENTIAL_ENDINGS.has(last) ||
    /(connection ?string|key data|auth header|(slack|teams|discord) webhook|licen[cs]e)$/.test(
      words.join(" "),
    )
  ) {
    return true;
  }
  return words.some((word) => CREDENTIAL_WORDS.has(word) || CREDENTIAL_STEM.test(word));
}

/** In `external-secrets.io/managed` the domain says nothing about the value. */
function withoutDomain(name: string): string {
  const end = name.indexOf("/");
  return end > 0 && name.lastIndexOf(".", end) >= 0 ? name.slice(end + 1) : name;
}

const COLLECTION =
  /(secrets?|credentials?|passwords?|tokens?|stringData|encryptedData|secureJsonData|keys)$/i;
const STRUCTURAL_FIELDS = new Set(["key", "status", "reason", "message", "phase", "group"]);
/** Annotations in which tools keep a second copy of the object, credentials included. */
const ENCODED_COPY =
  /[/.-]last-(applied|handled)|^objectset\.rio\.cattle\.io\/applied$|^kapp\.k14s\.io\/original/;

/** What the name of a field, variable, flag, label or annotation says about its value. */
export interface Meaning {
  isCredential: boolean;
  /** Every value beneath it is likely to be a credential. */
  holdsCredentials: boolean;
  /** It keeps its value even beneath a field that holds credentials. */
  isStructural: boolean;
  isEncodedCopy: boolean;
}

function interpret(name: string): Meaning {
  const isCredential = judge(withoutDomain(name));
  return {
    isCredential,
    holdsCredentials: COLLECTION.test(name) && (isCredential || name.endsWith("Data")),
    isStructural:
      !isCredential &&
      (STRUCTURAL_FIELDS.has(name) || HARMLESS_ENDINGS.has(wordsOf(name).at(-1) ?? "")),
    isEncodedCopy: ENCODED_COPY.test(name),
  };
}

const MAX_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 400;
// An LRU cache would cost more than this lookup, which is made for every field of every object.
const meanings = new Map<string, Meaning>();

export function meaningOf(name: string): Meaning {
  let meaning = meanings.get(name);
  if (meaning === undefined) {
    meaning = interpret(name);
    if (meanings.size >= MAX_REMEMBERED) meanings.clear();
    if (name.length <= LONGEST_REMEMBERED) meanings.set(name, meaning);
  }
  return meaning;
}

export function isCredentialName(name: string): boolean {
  return meaningOf(name).isCredential;
}

export function holdsCredentials(name: string): boolean {
  return meaningOf(name).holdsCredentials;
}
