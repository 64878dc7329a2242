import { asText, at, objectAt, parseJson, textAt, type Json, type JsonObject } from "../../json";
import { anyOf, wholeOf } from "../../patterns";
import { isRejection } from "./wording";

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
/** Fields that name an object by whatever kind or role it has, such as `routerName` or `podmonitor`. */
const NAMING_FIELD =
  /name$|^(key|resource|obj|item)$|route|monitor|rule|polic|secret|configmap|gateway/i;
const NOT_NAMING_FIELD =
  /^(level|logger|file|func|host|user|provider|entrypoint|controller)_?name$/i;
/** Most lines are these, and need no parsing: a quiet level with nothing but plain fields before it. */
const PLAINLY_QUIET = anyOf([
  /^I\d{4} /,
  /^\{(?:"[\w@]{1,20}": ?(?:"[^"\\]{0,40}"|[\d.]{1,20}), ?){0,3}"level": ?"(?:info|debug)"/,
  /^(?:\w{1,20}=(?:"[^"\\]{0,40}"|[^\s"]{1,40}) ){0,3}level=(?:info|debug) /,
]);

export interface LogLine {
  /** As the logger wrote it, if it wrote one. */
  level?: Json;
  message: string;
  /** What a structured logger wrote beside the message. */
  fields?: JsonObject;
}

export interface LoggedError {
  message: string;
  /** The fields that say which object it is about. They are no part of its signature. */
  about?: string;
  /** It is only a warning, which says that configuration or data was rejected or dropped. */
  isRejection?: boolean;
}

function lineOf(level: Json | undefined, fields: JsonObject, text: string): LogLine {
  const parts = MESSAGE_FIELDS.flatMap(
    (name) => textAt(fields, name, "message") ?? textAt(fields, name) ?? [],
  );
  return parts.length > 0 ? { level, message: parts.join(": "), fields } : { level, message: text };
}

function fromFields(fields: JsonObject, text: string): LogLine {
  const level =
    LEVEL_FIELDS.map((name) => fields[name]).find(Boolean) ?? at(fields, "log", "level");
  // Kubernetes' own JSON format has no level: errors are the lines with `err` and no verbosity.
  const implied = "v" in fields ? "info" : fields.err ? "error" : undefined;
  return lineOf(level ?? implied, fields, text);
}

function jsonFields(text: string): JsonObject | undefined {
  return text.startsWith("{") ? objectAt(parseJson(text)) : undefined;
}

export function logfmtFields(text: string): JsonObject {
  const pairs = Array.from(text.matchAll(LOGFMT_PAIR), ([, key, quoted, bare]) => [
    key,
    quoted?.replace(/\\(["\\])/g, "$1") ?? bare,
  ]);
  return Object.fromEntries(pairs);
}

/** Structured klog and zap's console put fields after the message, the error often last. */
function withTrailingFields(level: string | undefined, text: string): LogLine {
  if (/^"[^"]*" [\w.-]+=/.test(text)) return lineOf(level, logfmtFields(`msg=${text}`), text);
  const brace = text.search(/\s\{"/);
  const fields = brace < 0 ? undefined : jsonFields(text.slice(brace + 1));
  return fields?.error
    ? lineOf(level, { ...fields, msg: text.slice(0, brace) }, text)
    : { level, message: text };
}

function fromPlainText(text: string): LogLine {
  const match = LEVEL_WORD.exec(text.slice(0, LEVEL_WITHIN));
  if (!match || PROSE.test(text.slice(0, match.index).replace(/\[[^\]]*\]/g, ""))) {
    const message = text.replace(LEADING_TIME, "");
    const opensAsError = ERROR_OPENINGS.some((opening) => opening.test(message));
    return { level: opensAsError ? "error" : undefined, message };
  }
  const rest = text.slice(match.index + match[0].length).replace(/^[\s\]|>):-]+/, "") || text;
  return withTrailingFields(match.slice(1).find(Boolean), rest);
}

/** Reads a line in klog, JSON, logfmt or plain text. */
export function readLine(text: string): LogLine {
  const [, level, message = ""] = KLOG.exec(text) ?? [];
  if (level) return withTrailingFields(level, message);
  const isLogfmt = /(?:^|\s)(level|lvl|severity)=/.test(text);
  const fields = jsonFields(text) ?? (isLogfmt ? logfmtFields(text) : undefined);
  return fields ? fromFields(fields, text) : fromPlainText(text);
}

function isWarning({ level }: LogLine): boolean {
  // pino and bunyan number their levels.
  return level === 40 || WARNING_LEVEL.test(asText(level));
}

function isError(line: LogLine): boolean {
  const { level, message } = line;
  if (typeof level === "number") return level >= 50 && level <= 60;
  if (ERROR_LEVEL.test(asText(level)) || IGNORED_INGRESS.test(message)) return true;
  return (level === undefined || isWarning(line)) && CLIENT_FAILURE.test(message);
}

function aboutOf(fields: JsonObject = {}): string {
  const others = Object.keys(fields).filter(
    (name) => NAMING_FIELD.test(name) && !NOT_NAMING_FIELD.test(name),
  );
  return [...new Set([...OBJECT_FIELDS, ...others])]
    .flatMap((name) => {
      // klog and controller-runtime write a reference as an object.
      const reference = [textAt(fields, name, "namespace"), textAt(fields, name, "name")];
      const value = textAt(fields, name) ?? reference.filter(Boolean).join("/");
      return value ? `${name}=${value}` : [];
    })
    .join(" ");
}

/** The error of a line, if its level says that it is one, or the rejection that it warns of. */
export function errorIn(text: string): LoggedError | undefined {
  // An indented line continues a stack trace or a dump.
  if (text.startsWith("\t") || text.startsWith("  ")) return undefined;
  if (PLAINLY_QUIET.test(text) && !IGNORED_INGRESS.test(text)) return undefined;
  const line = readLine(text);
  const { message, fields } = line;
  if (isError(line)) return { message, about: aboutOf(fields) };
  return isWarning(line) && isRejection(message)
    ? { message, about: aboutOf(fields), isRejection: true }
    : undefined;
}
