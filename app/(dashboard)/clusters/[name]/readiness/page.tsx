import type { ReactNode } from "react";
import { loadStep, type StepPageProps } from "@/app/load-step";
import { ReadinessTab } from "@/components/readiness/readiness-tab";
import { stepQuerySchema } from "@/lib/contracts/forecast";
import { findRolloutFacts } from "@/lib/services/campaign/campaign";
import { listStepChoices } from "@/lib/services/forecast/choices";
import { stepRecordOf } from "@/lib/services/forecast/experience";
import { readFleetRecord } from "@/lib/services/forecast/fleet-record";
import { judgeReadiness } from "@/lib/services/forecast/forecast";
import { runtime } from "@/lib/services/access/guarded-runtime";
import { loadCluster, type ClusterPageProps } from "../load";

export default async function Page(props: ClusterPageProps & StepPageProps): Promise<ReactNode> {
  const { name, latest } = await loadCluster(props);
  if (!latest) return <ReadinessTab page={null} />;
  const record = await readFleetRecord(runtime());
  const choices = listStepChoices(runtime(), record, name);
  const page = await loadStep(props, choices, stepQuerySchema, async (query) => {
    const ofStep = stepRecordOf(runtime(), record, query);
    const forecast = await judgeReadiness(runtime(), name, ofStep);
    return { forecast, ...findRolloutFacts(runtime(), name, ofStep) };
  });
  return <ReadinessTab page={page} />;
}
