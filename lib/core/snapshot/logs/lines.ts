import { asText, at, objectAt, parseJson, textAt, type Json, type JsonObject } from "../../json";
import { anyOf, wholeOf } from "../../patterns";

const ERROR_LEVEL = wholeOf(
  [
    /e|f|err|erro|eror|error|fail|fata|fatal|ftl|crit|critical|d?panic|severe|emerg|emergency/,
    /alert/,
  ],
  "i",
);
const WARNING_LEVEL = /^(w|wrn|warn|warning)$/i;
const KLOG = /^([IWEF])\d{4} [\d:.]+ +\d+ [^\]]{1,200}\] ?(.*)$/;
const LOGFMT_PAIR = /(?<![\w.-])([\w.-]{1,40})=(?:"((?:[^"\\]|\\.)*)"|(\S*))/g;
const LEVEL_WORDS = [
  /(?:^|[\s[|<(:])(TRACE|DEBUG|DBG|INFO|INF|LOG|NOTICE|WARN|WARNING|WRN|ERROR|ERR|FATAL|FTL|CRITICAL|SEVERE|PANIC)(?=$|[\s\]|>):])/,
  /[[\t] ?(debug|info|notice|warn|warning|error|crit|critical|emerg|alert|fatal)[\]\t]/,
  // logrus on a terminal, .NET and Telegraf.
  /^(DEBU|INFO|WARN|ERRO|FATA)\[[^\]]*\]/,
  /^(info|warn|fail|crit): /,
  /(?:^|Z )([DIWE])! /,
];
const LEVEL_WORD = new RegExp(LEVEL_WORDS.map(({ source }) => source).join("|"));
const LEADING_TIME = /^[\d/:.,TZ+ -]{8,40} /;
const ERROR_OPENINGS = [
  /^(?:[\w.-]{1,60}: )?(?:panic|fatal(?: error)?|error):/i,
  /^(?:Caused by: )?(?:[\w$]+\.)*\w*(?:Exception|Error): /,
  // Go's standard logger has no levels.
  /^(?:(?:failed|unable) to|error [a-z]+ing) [^:]{3,200}: \S/i,
  /^(?:[a-z_]\w*\.)+[a-z]*error: /,
  // Python names an exception by its module, whatever the class is called.
  /^(?:[a-z_]\w*\.)+(?:Invalid|Unsupported|Unknown)\w+: /,
  /^(?:Exception in thread |http: panic serving |thread '[^']*' panicked)/,
];
/** A level stands near the start. Further on, or after prose, it is part of an ordinary message. */
const LEVEL_WITHIN = 80;
const PROSE = /(?:^|\s)[A-Za-z]{2,} [a-z]{2,}\b/;
/** Clients log these as warnings or with no level, and they may be the only sign of the fault. */
const CLIENT_FAILURE = anyOf(
  [
    /failed to (list|watch) |is forbidden: User |no matches for kind /,
    /could not find the requested resource|failed calling webhook|tls: bad certificate/,
    /x509: certificate/,
  ],
  "i",
);

/** An ingress controller says this once, as information, and then serves nothing for the Ingress. */
export const IGNORED_INGRESS = /\bignoring ingress\b/i;
const LEVEL_FIELDS =
  "level lvl severity levelname level_name log.level @level @l Level LogLevel L s".split(" ");
const MESSAGE_FIELDS = "msg message Message @message @m @mt event M err error exception".split(" ");
const OBJECT_FIELDS =
  "controllerKind kind namespace name ingress service serviceName object pod".split(" ");
/** Most lines are these, and need no parsing: a quiet `level` with nothing but plain fields before it. */
const PLAINLY_QUIET = anyOf([
  /^\{(?:"[\w@]{1,20}": ?(?:"[^"\\]{0,40}"|[\d.]{1,20}), ?){0,3}"level": ?"(?:info|debug)"/,
  /^(?:\w{1,20}=(?:"[^"\\]{0,40}"|[^\s"]{1,40}) ){0,3}level=(?:info|debug) /,
]);

export interface LoggedError {
  message: string;
  /** The fields that say which object it is about. They are no part of its signature. */
  about?: string;
}

function isError(level: Json | undefined, message: string): boolean {
  // pino and bunyan number their levels.
  if (typeof level === "number") return level >= 50 && level <= 60;
  if (ERROR_LEVEL.test(asText(level)) || IGNORED_INGRESS.test(message)) return true;
  return (level === undefined || WARNING_LEVEL.test(asText(level))) && CLIENT_FAILURE.test(message);
}

function errorOf(fields: JsonObject, line: string): LoggedError {
  const parts = MESSAGE_FIELDS.flatMap(
    (name) => textAt(fields, name, "message") ?? textAt(fields, name) ?? [],
  );
  const about = OBJECT_FIELDS.flatMap((name) => {
    const value = textAt(fields, name);
    return value ? `${name}=${value}` : [];
  });
  return parts.length > 0
    ? { message: parts.join(": "), about: about.join(" ") }
    : { message: line };
}

function fromFields(fields: JsonObject, line: string): LoggedError | undefined {
  const level =
    LEVEL_FIELDS.map((name) => fields[name]).find(Boolean) ?? at(fields, "log", "level");
  // Kubernetes' own JSON format has no level: errors are the lines with `err` and no verbosity.
  const implied = "v" in fields ? "info" : fields.err ? "error" : undefined;
  const error = errorOf(fields, line);
  return isError(level ?? implied, error.message) ? error : undefined;
}

function jsonFields(text: string): JsonObject | undefined {
  return text.startsWith("{") ? objectAt(parseJson(text)) : undefined;
}

function logfmtFields(text: string): JsonObject {
  const pairs = Array.from(text.matchAll(LOGFMT_PAIR), ([, key, quoted, bare]) => [
    key,
    quoted?.replace(/\\(["\\])/g, "$1") ?? bare,
  ]);
  return Object.fromEntries(pairs);
}

/** Structured klog and zap's console put fields after the message, the error often last. */
function withTrailingFields(text: string): LoggedError {
  if (/^"[^"]*" [\w.-]+=/.test(text)) return errorOf(logfmtFields(`msg=${text}`), text);
  const brace = text.search(/\s\{"/);
  const fields = brace < 0 ? undefined : jsonFields(text.slice(brace + 1));
  return fields?.error
    ? errorOf({ ...fields, msg: text.slice(0, brace) }, text)
    : { message: text };
}

function fromPlainText(line: string): LoggedError | undefined {
  const match = LEVEL_WORD.exec(line.slice(0, LEVEL_WITHIN));
  if (!match || PROSE.test(line.slice(0, match.index).replace(/\[[^\]]*\]/g, ""))) {
    const message = line.replace(LEADING_TIME, "");
    const opensAsError = ERROR_OPENINGS.some((opening) => opening.test(message));
    return opensAsError || isError(undefined, message) ? { message } : undefined;
  }
  const rest = line.slice(match.index + match[0].length).replace(/^[\s\]|>):-]+/, "") || line;
  return isError(match.slice(1).find(Boolean), rest) ? withTrailingFields(rest) : undefined;
}

/** The error of a line in klog, JSON, logfmt or plain text, if its level says that it is one. */
export function errorIn(line: string): LoggedError | undefined {
  // An indented line continues a stack trace or a dump.
  if (/^(\t| {2})/.test(line)) return undefined;
  if (PLAINLY_QUIET.test(line) && !IGNORED_INGRESS.test(line)) return undefined;
  const [, level, message = ""] = KLOG.exec(line) ?? [];
  if (level) return isError(level, message) ? withTrailingFields(message) : undefined;
  const isLogfmt = /(?:^|\s)(level|lvl|severity)=/.test(line);
  const fields = jsonFields(line) ?? (isLogfmt ? logfmtFields(line) : undefined);
  return fields ? fromFields(fields, line) : fromPlainText(line);
}
