export { alertFiring } from "./alert-firing";
export { customSignalRegressed } from "./custom-signal-regressed";
export { requestErrorsRose } from "./request-errors-rose";
export { requestLatencyRose } from "./request-latency-rose";
export { resourceUseMultiplied } from "./resource-use-multiplied";
export { scrapeTargetsLost } from "./scrape-targets-lost";
export { trafficVanished } from "./traffic-vanished";
