import { sortBy, uniqueBy } from "../collections";
import type { ApiServerMetrics } from "./model";

const DEPRECATED = "apiserver_requested_deprecated_apis";
const REJECTIONS = "apiserver_admission_webhook_rejection_count";
const FAILED_OPEN = "apiserver_admission_webhook_fail_open_count";
const PROCESS_START = "process_start_time_seconds";
/** The count of stored objects has had three names. */
const STORED = ["etcd_object_counts", "apiserver_storage_objects", "apiserver_resource_objects"];

/** The only lines of `/metrics` that a snapshot uses. */
export const METRIC_PREFIXES = [DEPRECATED, REJECTIONS, FAILED_OPEN, PROCESS_START, ...STORED];

interface Sample {
  name: string;
  labels: Record<string, string | undefined>;
  value: number;
}

const MAX_LINE_LENGTH = 2_000;

function parseSample(line: string): Sample[] {
  if (line.length > MAX_LINE_LENGTH || !METRIC_PREFIXES.some((name) => line.startsWith(name))) {
    return [];
  }
  const [, name, labelText = "", value] = /^(\w+)(?:\{(.*)\})? (\S+)/.exec(line) ?? [];
  // Larger values could add up to Infinity, which JSON cannot hold.
  if (!name || !(Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER)) return [];
  const pairs = Array.from(labelText.matchAll(/\b(\w+)="([^"]*)"/g), ([, key, text]) => [
    key,
    text,
  ]);
  return [{ name, labels: Object.fromEntries(pairs), value: Number(value) }];
}

function webhookFailures(samples: Sample[]): ApiServerMetrics["webhookFailures"] {
  const counts = new Map<string, ApiServerMetrics["webhookFailures"][number]>();
  for (const { name, labels, value } of samples) {
    // A webhook that answers "no" works. Only calls that failed count.
    const isRejection = name === REJECTIONS && labels.error_type === "calling_webhook_error";
    if (!labels.name || (!isRejection && name !== FAILED_OPEN)) continue;
    const count = counts.get(labels.name) ?? { webhook: labels.name, rejected: 0, failedOpen: 0 };
    count[isRejection ? "rejected" : "failedOpen"] += value;
    counts.set(labels.name, count);
  }
  return sortBy(counts.values(), (count) => count.webhook);
}

export function parseMetrics(text: string): ApiServerMetrics {
  const samples = text.split("\n").flatMap(parseSample);
  const deprecated = samples
    .filter(({ name, value }) => name === DEPRECATED && value > 0)
    .map(({ labels }) => ({
      group: labels.group ?? "",
      version: labels.version ?? "",
      resource: labels.resource ?? "",
      removedIn: labels.removed_release || undefined,
    }));
  const keyOf = (api: (typeof deprecated)[number]): string =>
    `${api.group}/${api.version}/${api.resource}`;
  const stored = samples
    .filter(({ name, value }) => STORED.includes(name) && value >= 0)
    .map(({ labels, value }) => [[labels.resource, labels.group].filter(Boolean).join("."), value]);
  return {
    processStart: samples.find(({ name }) => name === PROCESS_START)?.value,
    deprecatedRequests: sortBy(uniqueBy(deprecated, keyOf), keyOf),
    webhookFailures: webhookFailures(samples),
    storedObjects: Object.fromEntries(stored),
  };
}

/** The failing checks of `/readyz?verbose`. kubectl's error text holds them with escaped newlines. */
export function parseFailingChecks(text: string): string[] {
  return Array.from(text.matchAll(/\[-\]([\w/.-]{1,200}) failed/g), ([, name = ""]) => name).sort();
}
