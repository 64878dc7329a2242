import { z } from "zod";
import { rolloutStateSchema, type CampaignCluster } from "@/lib/core/campaign/model";
import { forecastSchema } from "@/lib/core/forecast/model";
import { upgradePlanSchema } from "@/lib/core/plan/model";
import { lineSchema } from "./common";
import { newShareSchema } from "./links";

export { forecastSchema, type Forecast } from "@/lib/core/forecast/model";

export const readinessSchema = forecastSchema.extend({
  /** Absent for the step of an add-on. */
  plan: upgradePlanSchema.optional(),
});
export type Readiness = z.infer<typeof readinessSchema>;

/** What a cluster's Readiness tab takes from the rollout of the same step. */
export interface RolloutFacts {
  /** The cluster's own row, if it has made or begun the step already. */
  made?: CampaignCluster;
  /** The names of the clusters in which the step is in progress. */
  inProgress: string[];
}

export const stepQuerySchema = z.object({
  /** A version of Kubernetes such as `1.35`, or the add-on's. */
  target: lineSchema(128),
  /** An add-on, by its image repository. Without it the step is one of Kubernetes. */
  component: lineSchema(300).optional(),
});
export type StepQuery = z.infer<typeof stepQuerySchema>;

/** A step as a page's form holds it: `component` is empty for Kubernetes, `target` if none is known. */
export interface StepChoice {
  component: string;
  target: string;
}

export interface StepPage<Answer> {
  step: StepChoice;
  choices: StepChoice[];
  answer: Answer | null;
  /** Why the step cannot be answered. */
  problem: string | null;
}

export const rolloutQuerySchema = stepQuerySchema.extend({
  /** The cluster label whose values are the waves. */
  wave: lineSchema(317).default("wave"),
  /** Words that must all be in a cluster's name, version or labels. */
  q: lineSchema(300).optional(),
  state: rolloutStateSchema.optional(),
  /** Labels that a cluster must all have, as in `env=prod,region=eu`. */
  selector: lineSchema(1000).optional(),
  /** Only this blocker, by its id, and its clusters. */
  blocker: lineSchema(64).optional(),
  /** Only what this team has to fix, and the clusters that it holds up. */
  owner: lineSchema(100).optional(),
});
export type RolloutQuery = z.infer<typeof rolloutQuerySchema>;

export const liveRolloutQuerySchema = rolloutQuerySchema.extend({
  /** With `false` the answer comes at once, and clusters that are still being checked say so. */
  wait: z.stringbool("must be true or false").optional(),
});

export const rolloutExportQuerySchema = rolloutQuerySchema.extend({
  format: z.enum(["markdown", "csv"]).default("markdown"),
});
export type RolloutExportQuery = z.infer<typeof rolloutExportQuerySchema>;

// A misspelt filter would share more than was meant, so unknown fields are refused.
export const newRolloutShareSchema = z.strictObject({
  ...rolloutQuerySchema.shape,
  expiresIn: newShareSchema.shape.expiresIn,
});
export type NewRolloutShare = z.infer<typeof newRolloutShareSchema>;
