export { childMissing } from "./child-missing";
export { controllerStopped } from "./controller-stopped";
export { generationNotObserved } from "./generation-not-observed";
export { resourceUnhealthy } from "./resource-unhealthy";
export { runsKeepFailing } from "./runs-keep-failing";
