import type { z } from "zod";
import type { StepChoice, StepPage } from "@/lib/contracts/forecast";
import { parseInput } from "@/lib/contracts/parse";
import { isInputError } from "@/lib/core/errors";

export interface StepPageProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** Loads the answer for the step in a page's URL. An invalid step is returned as `problem`, for the form to show. */
export async function loadStep<Query, Answer>(
  { searchParams }: StepPageProps,
  choices: StepChoice[],
  schema: z.ZodType<Query>,
  ask: (query: Query) => Promise<Answer>,
): Promise<StepPage<Answer>> {
  const params = await searchParams;
  const text = (key: string): string => [params[key]].flat()[0]?.trim() ?? "";
  const component = text("component");
  const target =
    text("target") || (choices.find((each) => each.component === component)?.target ?? "");
  const page = { choices, step: { component, target }, answer: null, problem: null };
  if (!target) return page;
  try {
    const query = { target, component: component || undefined, wave: text("wave") || undefined };
    return { ...page, answer: await ask(parseInput(schema, query, (field) => `The ${field}`)) };
  } catch (error) {
    if (isInputError(error)) return { ...page, problem: error.message };
    throw error;
  }
}
