import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { admissionWebhook, crd, deployment, namespace, service, waitFor, type Lab } from "@/lab";
import type { KubeObject } from "@/lab";
import { HOSTILE } from "@/lib/core/testing/hostile";
import { Markers } from "./markers";

export const secrets = new Markers("zq7m4r8k2x");
/** Planted beside the secrets under harmless names, to show that a search can find things. */
export const controls = new Markers("controlword");

const at = (place: string): string => secrets.at(place);
/** As a token in a URL's path is: only its looks tell. */
const random = (place: string): string => `${at(place)}A1bC2dE3fG4hJ5`;
const BROKEN_IMAGE = "registry.example/web:2.0.0";

function object(apiVersion: string, kind: string, name: string, fields: object): KubeObject {
  return { apiVersion, kind, metadata: { namespace: "shop", name }, ...fields };
}

function web(image: string): KubeObject {
  const labels = { token: at("a label") };
  const header = { name: "Authorization", value: at("a probe's header") };
  return deployment("shop/web", {
    image,
    labels,
    annotations: {
      "example.com/api-token": at("an annotation"),
      "example.com/settings": JSON.stringify({ password: at("JSON in an annotation") }),
      "example.com/note": `${controls.at("an annotation")} ${image} ${HOSTILE}`,
    },
    spec: { strategy: { type: "Recreate" } },
    container: {
      command: ["sh", "-c", `mysql -u root -p${at("a command")}`],
      args: [`--api-key=${at("an argument")}`, "--password", at("the argument after a flag")],
      env: [
        { name: "DB_PASSWORD", value: at("a variable") },
        { name: "DB", value: `postgres://shop:${at("a URL in a variable")}@db/shop` },
        { name: "COLOUR", value: controls.at("a variable") },
      ],
      readinessProbe: { httpGet: { port: 80, httpHeaders: [header] } },
      livenessProbe: { httpGet: { port: 80, path: `/?token=${at("a probe's path")}` } },
    },
  });
}

function settings(): KubeObject[] {
  const key = `-----BEGIN PRIVATE KEY-----\n${at("a private key")}\n-----END PRIVATE KEY-----`;
  return [
    object("v1", "Secret", "db", {
      metadata: { namespace: "shop", name: "db", annotations: { copy: at("a Secret's note") } },
      stringData: { colour: at("a Secret") },
    }),
    object("v1", "ConfigMap", "settings", {
      data: {
        SMTP_PASSWORD: at("a ConfigMap's entry"),
        "app.yaml": `db:\n  password: ${at("YAML in a ConfigMap")}\nmaps:\n  key: ${at("a line named key")}`,
        "app.ini": `[smtp]\nsecret = ${at("INI in a ConfigMap")}\nbanner = ${HOSTILE}`,
        pgpass: `db:5432:shop:shop:${at("a .pgpass line")}`,
        "server.pem": key,
      },
      binaryData: { blob: btoa(at("binary data")) },
    }),
    object("storage.k8s.io/v1", "StorageClass", "", {
      metadata: { name: "gluster" },
      provisioner: "example.com/gluster",
      parameters: { restuserkey: at("a StorageClass") },
    }),
  ];
}

function customResources(): KubeObject[] {
  const properties = {
    adminPassword: { type: "string", default: at("a CRD's default") },
    token: { type: "string", enum: [at("a CRD's enum")] },
    size: { type: "string", description: `Such as ${at("a CRD's description")}` },
  };
  return [
    crd("example.com", "Store", {
      specSchema: { type: "object", "x-kubernetes-preserve-unknown-fields": true, properties },
    }),
    object("example.com/v1", "Store", "main", {
      spec: {
        credentials: { prod: at("a custom resource") },
        maps: { key: at("a field named key") },
        manifest: { kind: "Secret", data: { colour: btoa(at("a Secret in a custom resource")) } },
        notify: `https://hooks.slack.com/services/T0/B0/${at("a chat's URL")}`,
      },
      status: { connectionString: at("a custom resource's status") },
    }),
  ];
}

async function installChart(lab: Lab, folder: string): Promise<void> {
  const secret = object("v1", "Secret", "cache", { stringData: { a: at("a Helm manifest") } });
  const files = {
    "Chart.yaml": "apiVersion: v2\nname: cache\nversion: 1.0.0",
    "values.yaml": `colour: ${at("a chart's values")}`,
    "templates/NOTES.txt": `Sign in with ${at("Helm's notes")}`,
    "templates/secret.yaml": JSON.stringify(secret),
  };
  await mkdir(join(folder, "chart/templates"), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(folder, "chart", name), text);
  }
  await lab.helm([
    ...["install", "cache", join(folder, "chart"), "--namespace=shop"],
    ...["--disable-openapi-validation", `--set=size=${at("a release's values")}`],
    `--description=Installed with token=${at("a release's description")}`,
  ]);
}

const untilSeen = (lab: Lab, kind: string, text: string): Promise<boolean> =>
  waitFor(`${text} in a ${kind}`, async () =>
    JSON.stringify(await lab.list(kind, "shop")).includes(text),
  );

/** Fills the namespace `shop` with working things that hold a secret wherever they can. */
export async function plant(lab: Lab, folder: string): Promise<void> {
  const selector = { app: "web", token: at("a label") };
  await lab.apply(namespace("shop"), settings(), customResources());
  await lab.apply(web("registry.example/web:1.0.0"), service("shop/web", { spec: { selector } }));
  const applied = object("v1", "Secret", "applied", { stringData: { a: at("last-applied") } });
  await writeFile(join(folder, "applied.json"), JSON.stringify(applied));
  await lab.kubectl(["apply", "--validate=false", "-f", join(folder, "applied.json")]);
  await installChart(lab, folder);
  await untilSeen(lab, "EndpointSlice", '"ready":true');
}

async function refusePods(lab: Lab): Promise<void> {
  const deny = `cannot sign in with password=${at("a webhook's refusal")} ${HOSTILE}`;
  const { clientConfig } = await lab.serveWebhook({ admit: () => ({ deny }) });
  const url = `${clientConfig.url}${random("a webhook's URL")}`;
  const webhook = { objectSelector: { matchLabels: { app: "refused" } } };
  await lab.apply(
    admissionWebhook("gate", { ...clientConfig, url }, { resources: ["pods"], webhook }),
  );
  const pod = object("v1", "Pod", "trial", {
    metadata: { name: "trial", labels: { app: "refused" } },
    spec: { containers: [{ name: "main", image: "main:1" }] },
  });
  await waitFor("the webhook to take effect", async () => {
    const path = "/api/v1/namespaces/shop/pods?dryRun=All";
    return JSON.stringify(await lab.request(path, { method: "POST", body: pod })).includes("gate");
  });
  await lab.apply(deployment("shop/refused"));
  await untilSeen(lab, "Deployment", "FailedCreate");
}

/** Breaks what `plant` made, with a secret and hostile text in every complaint. */
export async function breakPlanted(lab: Lab): Promise<void> {
  const complaint = (place: string): string =>
    `cannot reach redis://shop:${at(place)}@cache: ${controls.at(place)} ${HOSTILE}`;
  lab.behave(BROKEN_IMAGE, {
    state: "crash-loop",
    logs: [
      `plain output ${at("a log's ordinary line")}`,
      JSON.stringify({ level: "error", msg: "refused", apiKey: at("a field of a log") }),
      `ERROR sent Authorization: Bearer ${at("a header in a log")}`,
      `fatal error: ${complaint("a log")}`,
    ],
  });
  const message = complaint("a termination message");
  const ended = { name: "main", image: "main:1", imageID: "", ready: false, restartCount: 0 };
  const ready = { type: "Ready", status: "False", reason: "Down" };
  const rbac = "rbac.authorization.k8s.io";
  await lab.apply(
    web(BROKEN_IMAGE),
    object("v1", "Pod", "task", {
      spec: { schedulerName: "none", containers: [{ name: "main", image: "main:1" }] },
      status: {
        containerStatuses: [{ ...ended, state: { terminated: { exitCode: 1, message } } }],
      },
    }),
    object("v1", "Event", "complaint", {
      type: "Warning",
      reason: HOSTILE,
      message: complaint("an event"),
      count: 50,
      involvedObject: { apiVersion: "apps/v1", kind: "Deployment", namespace: "shop", name: "web" },
    }),
    object(`${rbac}/v1`, "RoleBinding", HOSTILE, {
      roleRef: { apiGroup: rbac, kind: "Role", name: HOSTILE },
    }),
  );
  await lab.patchStatus("Store", "shop/main", {
    conditions: [{ ...ready, message: complaint("a condition") }],
  });
  await refusePods(lab);
  await untilSeen(lab, "Pod", "CrashLoopBackOff");
  await untilSeen(lab, "EndpointSlice", '"ready":false');
}
