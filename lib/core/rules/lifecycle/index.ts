export { bindingRoleDeleted } from "./binding-role-deleted";
export { deletionStuck } from "./deletion-stuck";
export { knownBreak } from "./known-break";
export { namespaceStuck } from "./namespace-stuck";
export { podDeletionStuck } from "./pod-deletion-stuck";
export { releaseApiUnserved } from "./release-api-unserved";
export { releaseFailed } from "./release-failed";
export { releaseStuck } from "./release-stuck";
