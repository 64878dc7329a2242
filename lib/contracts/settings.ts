import { z } from "zod";
import { parseDuration } from "@/lib/core/time";
import { durationSchema, settleSchema } from "./common";
import { parseInput } from "./parse";
import { sourcesOf } from "./setting-sources";

/** Takes a name as `--host` or a URL has it. Other names may resolve to loopback today, and not tomorrow. */
export function isLoopback(host: string): boolean {
  if (["localhost", "::1", "[::1]"].includes(host)) return true;
  return host.startsWith("127.") && z.ipv4().safeParse(host).success;
}

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const digits = z.string().regex(/^\d+$/, "must be a whole number");
  return digits.transform(Number).pipe(z.number().min(least).max(most));
}

function listSchema(item: z.ZodType<string, string> = z.string()): z.ZodType<string[], string> {
  const split = (text: string): string[] => text.split(",").map((part) => part.trim());
  return z
    .string()
    .transform((text) => split(text).filter(Boolean))
    .pipe(z.array(item));
}

function urlSchema(accepts: (url: URL) => boolean, message: string): z.ZodString {
  return z.string().refine((text) => URL.canParse(text) && accepts(new URL(text)), message);
}

const originSchema = urlSchema(
  (url) => /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`,
  "must look like https://shakedown.example.com, with no path",
).transform((text) => new URL(text).origin);

const issuerSchema = urlSchema(
  ({ protocol, hostname }) =>
    protocol === "https:" || (protocol === "http:" && isLoopback(hostname)),
  "must be an https URL",
);

const networkSchema = z.union(
  [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
  "must be addresses or ranges such as 10.0.0.0/8, separated by commas",
);

const keySchema = z.string().trim().min(32);

export const settingsSchema = z.object({
  port: wholeNumber(0, 65_535).default(3000),
  host: z.string().min(1, "must not be empty").default("127.0.0.1"),
  dataDir: z.string().min(1, "must not be empty").default("data"),
  config: z.string().min(1, "must not be empty").optional(),
  catalogue: z.string().min(1, "must not be empty").optional(),
  settleMs: settleSchema.default("5m").transform(parseDuration),
  ownerKeys: listSchema(
    z
      .string()
      .regex(/^[\w./-]+$/, "must be keys such as team or example.com/owner, separated by commas"),
  ).prefault("team"),
  databaseUrl: z
    .string()
    .refine(
      (url) => /^postgres(ql)?:\/\//.test(url) && URL.canParse(url),
      "must look like postgresql://user:password@host:5432/database",
    )
    .optional(),
  encryptionKey: keySchema.optional(),
  encryptionKeyFile: z.string().optional(),
  previousEncryptionKey: keySchema.optional(),
  publicUrl: originSchema.optional(),
  adminPassword: z.string().trim().min(16).max(128).optional(),
  oidcIssuer: issuerSchema.optional(),
  oidcClientId: z.string().trim().optional(),
  oidcClientSecret: z.string().trim().optional(),
  oidcScopes: listSchema().prefault("openid,email,profile"),
  oidcGroupsClaim: z.string().default("groups"),
  oidcViewerGroups: listSchema().prefault(""),
  oidcOperatorGroups: listSchema().prefault(""),
  oidcAdminGroups: listSchema().prefault(""),
  sessionLifetimeMs: durationSchema("1s", "30d").default("12h").transform(parseDuration),
  trustedProxies: listSchema(networkSchema).prefault(""),
  pollConcurrency: wholeNumber(0, 1000).default(16),
  pollTimeoutMs: durationSchema("1s", "1h").default("5m").transform(parseDuration),
  alertResolveAfterMs: durationSchema("0", "6h").default("10m").transform(parseDuration),
  alertUnreadAfterMs: durationSchema("0", "30d").default("15m").transform(parseDuration),
  keepAllMs: durationSchema("1h", "36500d").default("1d").transform(parseDuration),
  keepHourlyMs: durationSchema("1h", "36500d").default("7d").transform(parseDuration),
  keepDailyMs: durationSchema("1h", "36500d").default("90d").transform(parseDuration),
  keepAuditMs: durationSchema("1d", "36500d").default("36500d").transform(parseDuration),
  uploadLimitMib: wholeNumber(1, 65_536).default(1024),
  requestLimit: wholeNumber(0, 100_000_000).default(12_000),
  logLevel: z.enum(["debug", "info", "warn", "error"]).default("info"),
});
export type Settings = z.infer<typeof settingsSchema>;

export type Flags = Partial<Record<keyof Settings, string>>;

/** A flag wins over its variable, and an empty variable is not set. No message repeats a value, which may be a secret. */
export function parseSettings(
  environment: Record<string, string | undefined>,
  flags: Flags = {},
): Settings {
  const input: Record<string, string | undefined> = { ...flags };
  const subjects: Record<string, string> = {};
  for (const name of Object.keys(settingsSchema.shape)) {
    const { variable, flag } = sourcesOf(name);
    subjects[name] = input[name] === undefined ? variable : `The flag ${flag}`;
    input[name] ??= environment[variable] || undefined;
  }
  return parseInput(settingsSchema, input, (name) => subjects[name.replace(/\.\d+$/, "")] ?? name);
}
