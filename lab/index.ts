export type { Behaviour } from "./behaviour";
export type { User } from "./credentials";
export { startLab, type Lab, type LabOptions } from "./lab";
export { admissionWebhook, crd, deployment, grant, ingress, namespace, service } from "./manifests";
export { hasCondition, type KubeObject } from "./objects";
export { waitFor } from "./wait";
