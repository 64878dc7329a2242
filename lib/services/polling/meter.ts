import type { PollNews, Traffic } from "@/lib/store/polls";

/** Traffic is reported each second by the poll's own thread, so a busy thread adds no silence. */
const SILENT_REPORTS = 2;

/** Follows what one poll has asked of its cluster. */
export class PollMeter {
  traffic: Traffic = { requests: 0, bytes: 0 };
  private silentReports = 0;

  /** Nothing has come from the cluster for some seconds, so the poll takes no CPU. */
  get isStalled(): boolean {
    return this.silentReports >= SILENT_REPORTS;
  }

  /** False if there is nothing new in it. */
  note({ progress, traffic = this.traffic }: PollNews): boolean {
    const isSilent = !progress && traffic.bytes === this.traffic.bytes;
    const isNew = !isSilent || traffic.requests !== this.traffic.requests;
    this.silentReports = isSilent ? this.silentReports + 1 : 0;
    this.traffic = traffic;
    return isNew;
  }
}

/** Stalled polls still hold their connections and what they have read, so they too have a limit. */
const POLLS_PER_SLOT = 8;

/** How many more polls may start beside these. One that waits for a silent cluster takes no slot. */
export function freeSlots(running: PollMeter[], slots: number): number {
  const working = running.filter((meter) => !meter.isStalled).length;
  return Math.min(slots - working, slots * POLLS_PER_SLOT - running.length);
}
