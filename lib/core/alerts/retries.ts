import { DAY, MINUTE, SECOND } from "../time";

const FIRST_RETRY_MS = 5 * SECOND;
const LONGEST_RETRY_MS = 5 * MINUTE;
const GIVE_UP_AFTER_MS = 3 * DAY;

/** It refuses this very message, or is gone for good. Any other status may pass, or be mended. */
const HOPELESS = [400, 410, 413, 422];

export interface FailedAttempt {
  /** With this one. */
  attempts: number;
  waitedMs: number;
  status?: number;
}

/** Null to give up. */
export function retryDelay({ attempts, waitedMs, status = 0 }: FailedAttempt): number | null {
  if (HOPELESS.includes(status) || waitedMs >= GIVE_UP_AFTER_MS) return null;
  return Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS);
}
