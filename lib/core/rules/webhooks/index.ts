export { apiServiceUnavailable } from "./api-service-unavailable";
export { conversionFailing } from "./conversion-failing";
export { injectedContainerLost } from "./injected-container-lost";
export { webhookCallsFailing } from "./webhook-calls-failing";
export { webhookCertificateInvalid } from "./webhook-certificate-invalid";
export { webhookDeniesRequests } from "./webhook-denies-requests";
export { webhookUnreachable } from "./webhook-unreachable";
