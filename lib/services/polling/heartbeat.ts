import { SECOND } from "@/lib/core/time";
import { renewLease, type Lease, type PollNews } from "@/lib/store/polls";
import type { Runtime } from "../runtime";
import { LEASE_MS } from "./timing";

const RENEW_EVERY_MS = LEASE_MS / 6;

export interface Heartbeat {
  report(news: PollNews): void;
  stop(): void;
}

/** Renews a lease, and saves the poll's progress and traffic at most once a second. */
export function startHeartbeat(runtime: Runtime, lease: Lease, onLost: () => void): Heartbeat {
  let unsaved: PollNews | undefined;
  let renewedAt = runtime.now().getTime();
  let beating = false;

  async function beat(): Promise<void> {
    const now = runtime.now().getTime();
    // Also while the database is away: by now another worker may be polling this cluster.
    if (now - renewedAt > LEASE_MS) return onLost();
    if (beating || (!unsaved && now - renewedAt < RENEW_EVERY_MS)) return;
    const news = unsaved ?? {};
    unsaved = undefined;
    beating = true;
    try {
      if (await renewLease(runtime.store, lease, new Date(now + LEASE_MS), news)) renewedAt = now;
      else onLost();
    } catch (err) {
      runtime.log.warn({ err, poll: lease.pollId }, "Could not renew a poll's lease");
    } finally {
      beating = false;
    }
  }

  const timer = setInterval(() => void beat(), SECOND);
  return {
    report: (news) => void (unsaved = { ...unsaved, ...news }),
    stop: () => clearInterval(timer),
  };
}
