/** How a container acts. `logs` are written once, when it starts. */
export type Behaviour = { logs?: string[] } & (
  | {
      state: "ready" | "unready";
      /** Lines written again every `everySeconds` (1 by default) for as long as it runs. */
      repeatedLogs?: string[];
      everySeconds?: number;
    }
  | { state: "crash-loop"; exitCode?: number; restarts?: number }
  /** Ready at this moment, after kills for want of memory. */
  | { state: "oom-restarts"; restarts?: number }
  | { state: "image-pull-failure"; message?: string }
  /** Any other reason not to start, such as CreateContainerConfigError. */
  | { state: "waiting"; reason: string; message?: string }
  | { state: "succeeded" }
  | { state: "failed"; exitCode?: number }
);

interface ContainerFacts {
  namespace: string;
  pod: string;
  labels: Record<string, string>;
  container: string;
  image: string;
}

/** An image, or a test of the container. */
export type ContainerMatch = string | ((container: ContainerFacts) => boolean);

export interface Termination {
  exitCode: number;
  reason: string;
  at: Date;
  logs: string[];
}

/** A container's life since its behaviour last changed. */
export interface Run {
  behaviour: Behaviour;
  image: string;
  since: Date;
  restarts: number;
  last?: Termination;
}

export interface Waiting {
  reason: string;
  message?: string;
}

/** Restarts and the last termination carry over from the earlier run, as a kubelet's do. */
export function startRun(behaviour: Behaviour, image: string, earlier?: Run): Run {
  const since = new Date();
  const run = { behaviour, image, since, restarts: earlier?.restarts ?? 0, last: earlier?.last };
  const restarted = (restarts: number, exitCode: number, reason: string): Run => ({
    ...run,
    restarts: Math.max(restarts, run.restarts),
    last: { exitCode, reason, at: since, logs: behaviour.logs ?? [] },
  });
  switch (behaviour.state) {
    case "crash-loop":
      return restarted(behaviour.restarts ?? 5, behaviour.exitCode ?? 1, "Error");
    case "oom-restarts":
      return restarted(behaviour.restarts ?? 5, 137, "OOMKilled");
    default:
      return run;
  }
}

/** Why a container has never started, if it has not. */
export function neverStarted({ behaviour, image }: Run): Waiting | undefined {
  if (behaviour.state === "waiting")
    return { reason: behaviour.reason, message: behaviour.message };
  if (behaviour.state !== "image-pull-failure") return undefined;
  return { reason: "ImagePullBackOff", message: `Back-off pulling image "${image}"` };
}

/** The Warning event that a kubelet records for the run, if any. */
export function warningOf(run: Run, container: string): Required<Waiting> | undefined {
  const { behaviour, image } = run;
  switch (behaviour.state) {
    case "crash-loop":
      return { reason: "BackOff", message: `Back-off restarting failed container ${container}` };
    case "image-pull-failure": {
      const message = `Failed to pull image "${image}": ${behaviour.message ?? "not found"}`;
      return { reason: "Failed", message };
    }
    case "waiting":
      return behaviour.message
        ? { reason: "Failed", message: `Error: ${behaviour.message}` }
        : undefined;
    case "unready":
      return { reason: "Unhealthy", message: "Readiness probe failed: connection refused" };
    default:
      return undefined;
  }
}
