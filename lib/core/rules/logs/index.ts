export { dnsLookupsFailing } from "./dns-lookups-failing";
export { logErrorAboutObject } from "./log-error-about-object";
export { logErrorRepeating } from "./log-error-repeating";
export { warningEventRepeating } from "./warning-event-repeating";
