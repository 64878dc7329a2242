import type { Blobs } from "@/lib/store/blobs";
import type { ContentReader } from "@/lib/store/content/read";
import type { PollNews } from "@/lib/store/polls";

export interface TaskContext {
  blobs: Blobs;
  /** Shared with other tasks, so what it gives must not be changed. */
  content: ContentReader;
  signal: AbortSignal;
  report(news: PollNews): void;
}

/**
 * The work that runs in threads: plain data in, plain data out, and a whole snapshot never leaves
 * its thread. Each loads on demand, so a thread that compares never loads the Kubernetes client.
 */
export const TASKS = {
  compare: async () => (await import("./stored")).compare,
  compareFindings: async () => (await import("./stored")).compareFindings,
  renderDocuments: async () => (await import("./stored")).renderDocuments,
  rollback: async () => (await import("./stored")).rollback,
  describeSnapshot: async () => (await import("./stored")).describeSnapshot,
  followSnapshot: async () => (await import("./history")).followSnapshot,
  rememberSnapshot: async () => (await import("./history")).rememberSnapshot,
  packWindow: async () => (await import("./window-reports")).packWindow,
  openWindow: async () => (await import("./window-reports")).openWindow,
  viewWindow: async () => (await import("./window-reports")).viewWindow,
  listWindowChanges: async () => (await import("./window-reports")).listWindowChanges,
  listInventory: async () => (await import("./inventory")).listInventory,
  renderObject: async () => (await import("./inventory")).renderObject,
  profileNamespaces: async () => (await import("./inventory")).profileNamespaces,
  compareNamespaces: async () => (await import("./inventory")).compareNamespaces,
  learnLessons: async () => (await import("./forecast")).learnLessons,
  listAddOns: async () => (await import("./forecast")).listAddOns,
  makeForecast: async () => (await import("./forecast")).makeForecast,
  forecastCauses: async () => (await import("./forecast")).forecastCauses,
  draftUpload: async () => (await import("./upload")).draftUpload,
  readLogRotation: async () => (await import("./upload")).readLogRotation,
  draftPoll: async () => (await import("./live")).draftPoll,
  tryConnection: async () => (await import("./live")).tryConnection,
  checkCredentials: async () => (await import("./credentials")).checkCredentials,
  listContexts: async () => (await import("./credentials")).listContexts,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
