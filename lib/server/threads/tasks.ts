/**
 * The work that runs in threads: plain data in, plain data out, and a whole snapshot never leaves
 * its thread. Each loads on demand, so a thread that compares never loads the Kubernetes client.
 */
export const TASKS = {
  /** Only loads the code that most pages need. */
  preparePages: async () => {
    await Promise.all([
      import("@/lib/services/compare/tasks"),
      import("@/lib/services/forecast/tasks"),
      import("@/lib/services/inventory/tasks"),
    ]);
    return (): void => undefined;
  },
  compare: async () => (await import("@/lib/services/compare/tasks")).compare,
  renderDocuments: async () => (await import("@/lib/services/compare/tasks")).renderDocuments,
  rollback: async () => (await import("@/lib/services/compare/tasks")).rollback,
  describeSnapshot: async () => (await import("@/lib/services/compare/tasks")).describeSnapshot,
  followSnapshot: async () => (await import("@/lib/services/history/tasks")).followSnapshot,
  searchLogs: async () => (await import("@/lib/services/history/tasks")).searchLogs,
  searchRoutines: async () => (await import("@/lib/services/history/tasks")).searchRoutines,
  compareEpisodes: async () => (await import("@/lib/services/history/tasks")).compareEpisodes,
  judgeSnapshot: async () => (await import("@/lib/services/history/tasks")).judgeSnapshot,
  packWindow: async () => (await import("@/lib/services/history/report-tasks")).packWindow,
  openWindow: async () => (await import("@/lib/services/history/report-tasks")).openWindow,
  viewWindow: async () => (await import("@/lib/services/history/report-tasks")).viewWindow,
  listWindowChanges: async () =>
    (await import("@/lib/services/history/report-tasks")).listWindowChanges,
  listInventory: async () => (await import("@/lib/services/inventory/tasks")).listInventory,
  indexUsage: async () => (await import("@/lib/services/inventory/tasks")).indexUsage,
  renderObject: async () => (await import("@/lib/services/inventory/tasks")).renderObject,
  profileNamespaces: async () => (await import("@/lib/services/inventory/tasks")).profileNamespaces,
  compareNamespaces: async () => (await import("@/lib/services/inventory/tasks")).compareNamespaces,
  learnLesson: async () => (await import("@/lib/services/forecast/tasks")).learnLesson,
  listAddOns: async () => (await import("@/lib/services/forecast/tasks")).listAddOns,
  makeForecast: async () => (await import("@/lib/services/forecast/tasks")).makeForecast,
  makeOutlook: async () => (await import("@/lib/services/campaign/tasks")).makeOutlook,
  listManifestSteps: async () => (await import("@/lib/services/review/tasks")).listManifestSteps,
  reviewClusters: async () => (await import("@/lib/services/review/tasks")).reviewClusters,
  draftUpload: async () => (await import("@/lib/services/ingest/tasks")).draftUpload,
  readLogRotation: async () => (await import("@/lib/services/ingest/tasks")).readLogRotation,
  remaskSnapshot: async () => (await import("@/lib/services/masking/tasks")).remaskSnapshot,
  draftPoll: async () => (await import("@/lib/services/polling/tasks")).draftPoll,
  tryConnection: async () => (await import("@/lib/services/polling/tasks")).tryConnection,
  checkCredentials: async () =>
    (await import("@/lib/services/clusters/credential-tasks")).checkCredentials,
  suggestPrometheus: async () =>
    (await import("@/lib/services/clusters/prometheus-tasks")).suggestPrometheus,
  tryPrometheus: async () =>
    (await import("@/lib/services/clusters/prometheus-tasks")).tryPrometheus,
  listContexts: async () => (await import("@/lib/services/clusters/credential-tasks")).listContexts,
};

type Loaded = { [Name in keyof typeof TASKS]: Awaited<ReturnType<(typeof TASKS)[Name]>> };

declare module "@/lib/services/threads" {
  interface Register {
    tasks: Loaded;
  }
}
