import type { StepQuery } from "@/lib/contracts/forecast";
import {
  linkedUpgradeSchema,
  upgradeViewSchema,
  type LinkedUpgrade,
} from "@/lib/contracts/upgrades";
import { parseStep } from "@/lib/core/forecast/step";
import { inert } from "@/lib/core/inert";
import { MINUTE } from "@/lib/core/time";
import { EXIT_STATUS } from "../exit-status";
import { ServerError } from "../server-client";
import { reviewToText } from "../text/review";
import { screenOptionsFor } from "../text/screen";
import type { GatedCluster } from "./gated-cluster";

/** An upload this recent counts as a baseline, so a pipeline can push it in an earlier step. */
const OLDEST_UPLOAD_MS = 5 * MINUTE;

/** Gives `baselineAt` if the window keeps the baseline of the one before. */
async function openWindow(cluster: GatedCluster): Promise<{ url: string; baselineAt?: string }> {
  const open = (baseline?: string): Promise<LinkedUpgrade> =>
    cluster.request(linkedUpgradeSchema, "POST", "/upgrades", { baseline });
  try {
    return await open();
  } catch (error) {
    const isTaken = error instanceof ServerError && error.status === 409;
    const running = isTaken ? await cluster.runningWindow() : undefined;
    if (!running) throw error;
    const path = `/upgrades/${running.id}`;
    // A pipeline is often run again at once, before the fault that failed it has settled.
    const { report } = await cluster.request(upgradeViewSchema, "GET", `${path}/report?settle=0s`);
    const closed = await cluster.request(linkedUpgradeSchema, "PATCH", path, { state: "closed" });
    console.error(`Closed the earlier window: ${inert(closed.url)}`);
    if (report.verdict !== "regressed") return open();
    console.error(`Its baseline is kept, since its faults are not fixed. ${inert(report.summary)}`);
    return { ...(await open(running.before)), baselineAt: report.before.capturedAt };
  }
}

export interface GatedStep extends StepQuery {
  requireReady?: boolean;
}

/**
 * Prints what is known against a step, and gives the exit status if it is refused. An inconclusive
 * step goes ahead by default, since the first cluster of every rollout is one.
 */
async function refusalOf(cluster: GatedCluster, step: GatedStep): Promise<number | undefined> {
  const review = await cluster.review(step);
  process.stdout.write(reviewToText(review, screenOptionsFor(process.stdout)));
  const isRefused =
    review.verdict === "blocked" || (step.requireReady && review.verdict !== "ready");
  return isRefused ? EXIT_STATUS[review.verdict] : undefined;
}

/** Returns the exit status. If the step is refused, an earlier window stays open. */
export async function startGate(cluster: GatedCluster, step?: GatedStep): Promise<number> {
  if (step) parseStep(step.target, step.component);
  const uploadedFrom = Date.now() - OLDEST_UPLOAD_MS;
  const started = await cluster.persist(async () => {
    const freshAt = await cluster.freshSnapshot(uploadedFrom);
    const refusal = step && (await refusalOf(cluster, step));
    return refusal ?? { baselineAt: freshAt, ...(await openWindow(cluster)) };
  });
  if (typeof started === "number") {
    console.error(
      `shakedown: The step is refused, and no window was opened on ${inert(cluster.name)}.`,
    );
    return started;
  }
  if (!started) {
    console.error(`shakedown: Time ran out before a window was opened. ${inert(cluster.status)}`);
    return EXIT_STATUS.inconclusive;
  }
  console.log(
    inert(`Opened a window on ${cluster.name} with a baseline of ${started.baselineAt}.`),
  );
  console.log(inert(started.url));
  return 0;
}
