import type { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { demand } from "./access/decide";
import type { Need } from "./access/policy";
import type { SignIn } from "./access/sign-in";
import { currentVisit } from "./access/visit";
import type { Settings } from "@/lib/contracts/settings";
import type { Report } from "@/lib/core/report/model";
import type { Store } from "@/lib/store/store";
import type { Threads } from "./threads/threads";

/** What a process has one of. Every service takes it as its first argument. */
export interface Runtime {
  /** With `dataDir` as an absolute path. */
  settings: Settings;
  /** It shows the recorded fleet, and takes no real cluster. */
  demo: boolean;
  /** Differs between any two builds that might judge differently. */
  build: string;
  /** The only clock that services read. */
  now(): Date;
  log: Logger;
  store: Store;
  threads: Threads;
  /** For stored credentials. */
  key: Buffer;
  /** Null where sign-in is off, and in a worker. */
  signIn: SignIn | null;
  reports: LRUCache<string, Report, () => Promise<Report>>;
  /** By cluster, the last catch-up of its history that runs or waits in this process. */
  catchUps: Map<string, Promise<void>>;
  close(): Promise<void>;
}

// Next.js bundles pages and routes apart from the program that loads them.
const shared = globalThis as { shakedownRuntime?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  shared.shakedownRuntime = runtime;
}

/**
 * The only way from a page, a layout or a route to any data. The guard has judged the URL already;
 * this judges the code that really runs, and by default takes it to show the fleet.
 */
export function runtime(needs: Need = "read"): Runtime {
  const current = shared.shakedownRuntime;
  if (!current) throw new Error("Pages run only inside `shakedown serve`.");
  const { caller, line } = currentVisit();
  if (needs === "anyone" || (needs === "share" && line?.needs === "share")) return current;
  demand(caller, needs === "share" ? "read" : needs);
  return current;
}
