import { access, constants, readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { LRUCache } from "lru-cache";
import type { Settings } from "@/lib/contracts/settings";
import { signInSettings } from "@/lib/contracts/sign-in-settings";
import { InputError } from "@/lib/core/errors";
import { hashOf } from "@/lib/core/hash";
import { SECOND } from "@/lib/core/time";
import { codeOf, fileProblem } from "@/lib/sources/system-errors";
import { blobsOf } from "@/lib/store/blobs";
import { openStore } from "@/lib/store/database/open";
import { makeDurableFolder } from "@/lib/store/durable";
import { findRetentionTime } from "@/lib/store/retention/clock";
import { SteadyClock, SYSTEM_CLOCK, type ClockSources } from "@/lib/services/clock";
import { loadKey } from "@/lib/services/keys/key-file";
import { createLog } from "@/lib/services/log";
import { retentionTimer } from "@/lib/services/retention/time";
import type { Runtime } from "@/lib/services/runtime";
import { ThreadPool } from "./threads/threads";
import { loadCatalogue } from "@/lib/sources/catalogue/load";

/** The findings and changes of all cached reports together. One takes a kilobyte or two. */
const CACHED_REPORT_ITEMS = 100_000;

export interface RuntimeOptions {
  settings: Settings;
  /** The build's `dist`. */
  programFolder: string;
  /** A worker neither makes a key, which no other process would know, nor needs a data folder. */
  role: "server" | "worker";
  demo?: boolean;
  clock?: ClockSources;
}

export async function openRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { programFolder, role, demo = false, clock: sources = SYSTEM_CLOCK } = options;
  const settings = { ...options.settings, dataDir: resolve(options.settings.dataDir) };
  const log = createLog(settings.logLevel);
  const clock = new SteadyClock(sources, (byMs) =>
    log.warn({ seconds: Math.round(byMs / SECOND) }, "The system's clock jumped"),
  );
  const now = (): Date => clock.now();

  const catalogue = await loadCatalogue(programFolder, settings.catalogue);
  const signIn = role === "server" ? signInSettings(settings) : null;
  if (role === "server") await makeDataFolder(settings.dataDir);
  const key = await loadKey(settings, { create: role === "server" });
  const store = await openStore({
    url: settings.databaseUrl,
    dataFolder: settings.dataDir,
    programFolder,
    onError: (error) => log.error({ reason: error.message }, "The database failed"),
  });
  clock.recall((await findRetentionTime(store)) ?? now());
  const threads = new ThreadPool(resolve(programFolder, "thread.js"), blobsOf(store), catalogue);
  const base = { settings, now, log, store, key };
  return {
    ...base,
    demo,
    catalogue,
    retentionTime: retentionTimer(store, now, sources.uptime),
    // This file imports its chunks by content hash, so it changes whenever a rule does.
    build: hashOf([
      await readFile(resolve(programFolder, "thread.js"), "utf8"),
      JSON.stringify(catalogue),
    ]),
    threads,
    catchUps: new Map(),
    renewals: new Map(),
    changing: new Set(),
    fleetPage: { isWatched: false },
    signIn:
      signIn && (await (await import("@/lib/services/access/sign-in")).openSignIn(base, signIn)),
    reports: new LRUCache({
      max: 200,
      maxSize: CACHED_REPORT_ITEMS,
      sizeCalculation: ({ findings, changes }) =>
        Math.min(1 + findings.length + changes.length, CACHED_REPORT_ITEMS),
      fetchMethod: (_key, _stale, { context: compute }) => compute(),
      // A report that is evicted while it is being made still goes to whoever waits for it.
      ignoreFetchAbort: true,
    }),
    async close() {
      await threads.close();
      await store.close();
    },
  };
}

export async function makeDataFolder(folder: string): Promise<void> {
  try {
    makeDurableFolder(folder);
    await access(folder, constants.W_OK);
  } catch (error) {
    const problem = codeOf(error) === "EEXIST" ? "it is a file" : fileProblem(error);
    throw new InputError(`Cannot use ${folder} as the data folder: ${problem}.`);
  }
}
