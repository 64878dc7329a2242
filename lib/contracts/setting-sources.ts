import type { Settings } from "./settings";

/** What each setting sets, in Markdown for docs/settings.md. */
export const SETTING_PURPOSES: Record<keyof Settings, string> = {
  port: "The port. With `0` a free one is chosen and logged",
  host: "The address to listen on. Any but loopback needs [sign-in](sign-in.md)",
  dataDir: "The data folder",
  config: "A [configuration file](installing.md#the-configuration-file)",
  catalogue: "A folder of files that add to [the catalogue](catalogue.md) or replace its entries",
  settleMs: "How long a fault may last before it counts as a regression",
  ownerKeys:
    "The labels and annotations that name [an object's owner](findings.md#owners-and-gitops), separated by commas. The first that is set decides",
  databaseUrl: "A PostgreSQL server in place of the embedded database",
  encryptionKey:
    "The key for stored credentials: random text of 32 characters or more. Without it, one is made in the data folder",
  encryptionKeyFile: "A file that holds the key, such as a mounted Secret",
  previousEncryptionKey: "The key before a [rotation](operating.md#the-key)",
  publicUrl: "The URL that people open, with no path. It turns [sign-in](sign-in.md) on",
  adminPassword: "The local admin's password, of 16 to 128 characters",
  oidcIssuer: "The OIDC provider's issuer URL",
  oidcClientId: "Shakedown's client ID there",
  oidcClientSecret: "Its secret. A public client has none",
  oidcScopes: "The scopes to ask for",
  oidcGroupsClaim: "The claim that lists a person's groups",
  oidcViewerGroups: "The groups whose members are viewers, separated by commas",
  oidcOperatorGroups: "The groups whose members are operators",
  oidcAdminGroups: "The groups whose members are admins",
  sessionLifetimeMs: "How long a sign-in lasts, up to `30d`",
  trustedProxies: "Addresses and ranges whose `X-Forwarded-For` is believed",
  pollConcurrency: "Polls at once in this process, and as many retries. `0` leaves them to workers",
  pollTimeoutMs: "A poll's deadline. What is unread by then is a gap",
  alertResolveAfterMs:
    "How long an incident must be gone before its [alert](alerts.md) is resolved",
  alertUnreadAfterMs: "How old a stale cluster's data must be before it is alerted",
  keepAllMs: "How long every snapshot is kept. See [Retention](operating.md#retention)",
  keepHourlyMs: "How long one snapshot an hour is kept",
  keepDailyMs: "How long one snapshot a day is kept",
  keepAuditMs: "How long an entry of [the audit log](sign-in.md#the-audit-log) is kept",
  uploadLimitMib: "The largest upload",
  requestLimit:
    "The most [requests](limits.md#requests) a minute from one client, or `0` for no limit",
  logLevel: "`debug`, `info`, `warn` or `error`",
};

const WITH_FLAG: string[] = ["port", "host", "dataDir", "config", "catalogue", "settleMs"];

/** `dataDir` is `SHAKEDOWN_DATA_DIR` or `--data-dir`. A duration loses its `Ms`, since it is written as `5m`. */
export function sourcesOf(name: string): { variable: string; flag?: string } {
  const words = name.replace(/Ms$/, "").split(/(?=[A-Z])/);
  const prefix = name === "databaseUrl" ? "" : "SHAKEDOWN_";
  return {
    variable: prefix + words.join("_").toUpperCase(),
    flag: WITH_FLAG.includes(name) ? `--${words.join("-").toLowerCase()}` : undefined,
  };
}
