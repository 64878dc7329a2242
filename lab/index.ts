export { startLab, type Lab } from "./lab";
export { admissionWebhook, crd, deployment, grant, ingress, namespace, service } from "./manifests";
export { hasCondition, type KubeObject } from "./objects";
export { waitFor } from "./wait";
