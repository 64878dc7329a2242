import type { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { SignIn } from "./sign-in-model";
import type { Settings } from "@/lib/contracts/settings";
import type { Report } from "@/lib/core/report/model";
import type { Store } from "@/lib/store/store";
import type { Threads } from "./threads";
import type { Catalogue } from "@/lib/core/catalogue/model";

/** The state that is shared by a whole process. Every service takes it as its first argument. */
export interface Runtime {
  /** Here `dataDir` is an absolute path. */
  settings: Settings;
  /** True for `--demo`, which shows a recorded fleet and refuses real clusters. */
  demo: boolean;
  /** The shipped catalogue, merged with the user's files. */
  catalogue: Catalogue;
  /** Differs between any two builds or catalogues that might judge differently. */
  build: string;
  /** The only clock that services read. It ignores short jumps of the system's clock. */
  now(): Date;
  /** The clock for deleting and expiring data. It lags behind `now` after a suspicious jump. */
  retentionTime(): Promise<Date>;
  log: Logger;
  store: Store;
  threads: Threads;
  /** The key that encrypts stored credentials. */
  key: Buffer;
  /** Null where sign-in is off, and in a worker. */
  signIn: SignIn | null;
  reports: LRUCache<string, Report, () => Promise<Report>>;
  /** By cluster, the last catch-up of its history that runs or waits in this process. */
  catchUps: Map<string, Promise<void>>;
  /** By step, the last renewal of outlooks that runs or waits in this process. */
  renewals: Map<string, Promise<void>>;
  /** The names of the clusters whose poll has found a change, and is about to renew their outlook. */
  changing: Set<string>;
  /** Whether anybody has looked at the fleet since its next upgrades were last checked. */
  fleetPage: { isWatched: boolean };
  close(): Promise<void>;
}
