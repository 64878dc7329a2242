import { object } from "../../testing/objects";
import { testRule } from "../../testing/rule-tester";
import { claim } from "../../testing/storage";
import { widget, widgetCrd } from "../../testing/widgets";
import { workload } from "../../testing/workloads";
import { manifestsDeleteObject } from "./manifests-delete-object";

const annotations = {
  "meta.helm.sh/release-name": "toys",
  "meta.helm.sh/release-namespace": "ops",
};
const metadata = { annotations };
const [maker] = workload("ops/maker", { metadata });
const [crd, settings] = [
  widgetCrd({ metadata }),
  object("v1", "ConfigMap", "ops/settings", { metadata }),
];
const cluster = [maker, crd, settings, widget("shop/w"), workload("shop/web")];

const kept = widgetCrd({
  metadata: { annotations: { ...annotations, "helm.sh/resource-policy": "keep" } },
});
const tracked = (id) => ({ annotations: { "argocd.argoproj.io/tracking-id": `toys:${id}` } });
const trackedMaker = workload("ops/maker", { metadata: tracked("apps/Deployment:ops/maker") });
const trackedClaim = (name) => claim(name, "Bound", {}, tracked("/PersistentVolumeClaim:ops/data"));

testRule(manifestsDeleteObject, {
  valid: {
    "leaves alone what is kept, other releases, and a file of CRDs alone": [
      { cluster: [maker, kept, widget("shop/w")], manifests: maker },
      { cluster, manifests: workload("shop/web")[0] },
      { cluster, manifests: crd },
    ],
    "leaves alone a copy that kept the tracking annotation of its original": {
      cluster: [trackedMaker, trackedClaim("restored/data")],
      manifests: maker,
    },
  },
  invalid: {
    "blocks on a CRD with objects, and warns of the rest": {
      cluster,
      manifests: workload("maker")[0],
      finds: [
        { severity: "critical", mentions: [/and 1 Widget object with it.*Helm release ops.toys/s] },
        { severity: "warning", mentions: [/ConfigMap ops.settings/] },
      ],
    },
    "knows an Argo CD application": {
      cluster: [trackedMaker, trackedClaim("ops/data")],
      manifests: maker,
      finds: [{ severity: "critical", mentions: [/ops.data.*Argo CD application toys/s] }],
    },
  },
});
