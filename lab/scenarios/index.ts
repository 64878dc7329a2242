export { silentWebhook } from "./admission-webhook";
export { crossplane } from "./crossplane";
export { hephy } from "./hephy";
export { kuberhealthyAfresh, kuberhealthyByHelm } from "./kuberhealthy";
export { kubeSlice } from "./kubeslice";
export { addOldFault, installPlatform, releaseShop, rollOutAddOns } from "./platform";
export { removedApi, SERVE_BETA_POLICIES } from "./removed-api";
export { untilIdle, untilLogsFill } from "./scenario";
export { shinyName, shinyProxy } from "./shinyproxy";
