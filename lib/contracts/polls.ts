import { z } from "zod";
import { pageSchema, timeSchema } from "./common";

export const failureSchema = z.object({
  /** A word to match on, such as `certificate`, `forbidden` or `time-out`. More may be added. */
  cause: z.string(),
  /** One sentence for the user. */
  message: z.string(),
});
export type Failure = z.infer<typeof failureSchema>;

export const pollProgressSchema = z.object({
  /** What the poll is doing, such as "Listing objects". */
  step: z.string(),
  done: z.number(),
  /** Zero while it is not known. */
  total: z.number(),
});
export type PollProgress = z.infer<typeof pollProgressSchema>;

const pollSchema = z.object({
  id: z.string(),
  state: z.enum(["running", "succeeded", "failed"]),
  trigger: z.enum(["schedule", "request"]),
  startedAt: timeSchema,
  finishedAt: timeSchema.nullable(),
  /** Null unless it is running. */
  progress: pollProgressSchema.nullable(),
  failure: failureSchema.nullable(),
  snapshotId: z.string().nullable(),
  /** What it asked of the API server. */
  requests: z.number(),
  bytes: z.number(),
});
export type Poll = z.infer<typeof pollSchema>;

export const pollPageSchema = pageSchema(pollSchema);

export const pollingSchema = z.object({
  /** `off` for a cluster that takes uploads only. `queued` is due and not yet started. */
  state: z.enum(["off", "paused", "idle", "queued", "running"]),
  nextAt: timeSchema.nullable(),
  /** Failures since the last success. */
  failures: z.number(),
  running: pollSchema.nullable(),
  /** The newest poll that finished. */
  last: pollSchema.nullable(),
});
export type Polling = z.infer<typeof pollingSchema>;
