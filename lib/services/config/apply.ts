import { findDeclaredClusters, replaceSecretVariables } from "@/lib/store/declared";
import { listAudit, record } from "../access/audit";
import type { Runtime } from "../runtime";
import { planAlerts } from "./alerts";
import { planClusters } from "./clusters";
import type { ConfigFile } from "./file";
import { planMutes } from "./mutes";

/** Makes what is stored match the file. All of it is checked before any of it is written. */
export async function applyConfig(runtime: Runtime, file: ConfigFile | undefined): Promise<void> {
  if (!file) return warnOfMissingFile(runtime);
  const steps = [
    await planClusters(runtime, file),
    await planMutes(runtime, file),
    await planAlerts(runtime, file),
  ];
  await replaceSecretVariables(runtime.store, [...file.variables]);
  for (const step of steps) await step();
  await recordIfChanged(runtime, file);
  const counts = Object.entries(file.config).map(([part, { length }]) => [part, length]);
  runtime.log.info(Object.fromEntries(counts), "Applied the configuration file");
}

/** The file is applied at every start, but audited only when its content has changed. */
async function recordIfChanged(runtime: Runtime, { config, sha256 }: ConfigFile): Promise<void> {
  const action = "config.apply";
  const [last] = (await listAudit(runtime, { action, limit: 1 })).items;
  if (last?.details.sha256 === sha256) return;
  const namesOf = (entries: { name: string }[]): string[] => entries.map(({ name }) => name);
  const facts = {
    sha256,
    clusters: namesOf(config.clusters),
    mutes: config.mutes.map(({ cluster, rule }) => `${cluster}/${rule}`),
    destinations: namesOf(config.destinations),
    routes: namesOf(config.routes),
  };
  await record(runtime, action, facts, { kind: "local" });
}

/** A missing --config is more likely a mistake than a wish to remove everything, so nothing changes. */
async function warnOfMissingFile({ store, log }: Runtime): Promise<void> {
  const clusters = (await findDeclaredClusters(store)).map(({ name }) => name);
  if (clusters.length === 0) return;
  log.warn({ clusters }, "No configuration file is given, so what the last one declared stays");
}
