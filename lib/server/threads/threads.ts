import { AsyncLocalStorage } from "node:async_hooks";
import { availableParallelism } from "node:os";
import { delimiter, resolve } from "node:path";
import type { Blobs } from "@/lib/store/blobs";
import type { Threads, TaskInput, TaskName, TaskResult } from "@/lib/services/threads";
import { watchMemory } from "@/lib/services/heap";
import { Thread } from "./thread";
import type { RunOptions } from "@/lib/services/threads";
import type { Catalogue } from "@/lib/core/catalogue/model";

/** Pages wait for these, so they have a thread that no poll or upload keeps busy. */
const FOR_PAGES = new Set<TaskName>([
  "preparePages",
  "compare",
  "renderDocuments",
  "rollback",
  "makeForecast",
  "describeSnapshot",
  "suggestPrometheus",
  "packWindow",
  "listInventory",
  "renderObject",
  "profileNamespaces",
  "compareNamespaces",
]);

/** One core is left to the main thread, and to V8's compiler and collector. */
const SPARE_CORES = Math.max(availableParallelism() - 1, 1);

const SECRET_VARIABLE =
  /^(DATABASE_URL|(PG|POSTGRES_)PASSWORD|SHAKEDOWN_\w*(KEY|PASSWORD|SECRET|TOKEN))$/;

interface Job {
  id: number;
  /** Chosen at its first task. */
  thread?: Thread;
  isLight?: boolean;
}

/** These only read a kept report, so they need not wait for any snapshot to load. */
const FOR_VIEWS = new Set<TaskName>(["openWindow", "viewWindow", "listWindowChanges"]);

/** Reading is mostly waiting, so many polls share a thread. */
export class ThreadPool implements Threads {
  private readonly forPages: Thread;
  private readonly forViews: Thread;
  private readonly readers: Thread[];
  private readonly currentJob = new AsyncLocalStorage<Job>();
  private readonly jobs = new Set<Job>();
  private readonly memoryWatch = watchMemory();
  private lastJob = 0;

  constructor(script: string, blobs: Blobs, catalogue: Catalogue) {
    const env = threadEnvironment(process.env);
    const length = Math.min(Math.max(SPARE_CORES, 2), 8);
    this.forPages = new Thread(script, env, blobs, catalogue);
    this.forViews = new Thread(script, env, blobs, catalogue);
    this.readers = Array.from({ length }, () => new Thread(script, env, blobs, catalogue));
  }

  run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    options: RunOptions = {},
  ): Promise<TaskResult<Name>> {
    const job = this.runningJob();
    if (job && !job.thread) {
      job.isLight = options.isLight;
      job.thread = chooseThread(this.readers, [...this.jobs], SPARE_CORES, job.isLight);
    }
    const thread = job ? job.thread : this.pageThreadFor(task);
    if (!thread) return this.asOneJob(() => this.run(task, input, options));
    return thread.run(task, input, options, job?.id) as Promise<TaskResult<Name>>;
  }

  /** History and alerts use a poll's snapshot where it is, and nothing stays after it. */
  async asOneJob<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.runningJob()) return work();
    const job: Job = { id: ++this.lastJob };
    this.jobs.add(job);
    try {
      return await this.currentJob.run(job, work);
    } finally {
      this.jobs.delete(job);
      job.thread?.endJob(job.id);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.memoryWatch);
    await Promise.all(
      [this.forPages, this.forViews, ...this.readers].map((thread) => thread.stop()),
    );
  }

  private pageThreadFor(task: TaskName): Thread | undefined {
    if (FOR_VIEWS.has(task)) return this.forViews;
    return FOR_PAGES.has(task) ? this.forPages : undefined;
  }

  /** A timer or a socket that was made during a job may outlive it. */
  private runningJob(): Job | undefined {
    const job = this.currentJob.getStore();
    return job && this.jobs.has(job) ? job : undefined;
  }
}

/**
 * Each thread compiles the same code for itself, so light jobs use no more threads than there are
 * cores for. They keep away from other jobs, which may hold a thread until a request times out.
 */
export function chooseThread<Each>(
  threads: Each[],
  jobs: { thread?: Each; isLight?: boolean }[],
  cores: number,
  isLight = false,
): Each {
  const jobsOf = (thread: Each): typeof jobs => jobs.filter((job) => job.thread === thread);
  const calm = threads.filter((thread) => jobsOf(thread).every((job) => job.isLight));
  return (isLight && calm.length > 0 ? calm.slice(0, cores) : threads).reduce((best, other) =>
    jobsOf(other).length < jobsOf(best).length ? other : best,
  );
}

/** Credential plugins inherit this, and have no business with Shakedown's secrets. */
export function threadEnvironment(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { KUBECONFIG, ...env } = own;
  for (const name of Object.keys(env)) {
    if (SECRET_VARIABLE.test(name)) Reflect.deleteProperty(env, name);
  }
  if (!KUBECONFIG) return env;
  // Next.js is about to change the working folder.
  const files = KUBECONFIG.split(delimiter).filter(Boolean);
  return { ...env, KUBECONFIG: files.map((file) => resolve(file)).join(delimiter) };
}
