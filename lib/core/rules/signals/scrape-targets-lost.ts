import { defineChangeRule, type Detection } from "../../finding/rule";
import { MINUTE } from "../../time";
import { detectionOf } from "./detection";
import { isRetired, wasRenamed } from "./retired";
import { isSignalHidden, lastingRun, pointsIn, tracksOf, usualOf, type Track } from "./track";

const MIN_SAMPLES = 100;
const PATIENCE_MS = 10 * MINUTE;

function lostTargets(track: Track, jobs: Track[]): Detection | undefined {
  const usual = usualOf(track)?.low;
  const run = usual && lastingRun(track, pointsIn(track.after, track.now), (up) => up <= usual / 2);
  if (!run || isRetired(track) || wasRenamed(track, jobs)) return undefined;
  const title = (_: string, share: string): string =>
    share === "0%"
      ? `The targets of the scrape job ${track.series.name} are down or gone`
      : `Only ${share} of the targets of the scrape job ${track.series.name} are up`;
  return detectionOf(track, { run, unit: "share", usual, title });
}

function lostSamples(track: Track): Detection | undefined {
  const usual = usualOf(track)?.low ?? 0;
  const run = lastingRun(track, track.now?.points ?? [], (samples) => samples <= usual / 10);
  if (!run || usual < MIN_SAMPLES) return undefined;
  const title = (_: string, samples: string): string =>
    `The samples of the scrape job ${track.series.name} fell from ${usual} to ${samples} a target`;
  return detectionOf(track, { run, unit: "number", usual, title });
}

export const scrapeTargetsLost = defineChangeRule({
  id: "scrape-targets-lost",
  detects:
    "Half or more of a scrape job's targets are down, all are gone, or they return a tenth of their usual samples.",
  limits:
    "It needs Prometheus, and settles for 10 minutes. It leaves alone a job whose Service or workload was deleted, scaled to zero, or is scraped under a new name.",
  severity: "warning",
  fault: "hazard",
  needs: ["signals"],
  remedy:
    "Open the job on Prometheus's page of targets. Compare the metrics port, its name and the Service's labels with what the ServiceMonitor or scrape configuration selects.",
  isHidden: isSignalHidden,
  *check(sides) {
    const jobs = [...tracksOf(sides, "targets")];
    const found = [
      ...jobs.map((track) => lostTargets(track, jobs)),
      ...Array.from(tracksOf(sides, "samples"), lostSamples),
    ];
    for (const detection of found) if (detection) yield { ...detection, patience: PATIENCE_MS };
  },
});
