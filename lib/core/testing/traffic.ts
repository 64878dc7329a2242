import type { JsonObject } from "../json";
import { object, type Extras } from "./objects";
import { podStatus, workload, type WorkloadOptions } from "./workloads";

interface ServiceOptions {
  /** How many endpoints are ready; one by default. */
  ready?: number;
  metadata?: JsonObject;
  spec?: JsonObject;
  status?: JsonObject;
}

/** A Service, first, on port 443 and 80, that selects `app: NAME`; and its EndpointSlice. */
export function service(
  id: string,
  { ready = 1, metadata, spec, status }: ServiceOptions = {},
): [Extras, Extras] {
  const name = id.split("/")[1];
  const ports = [
    { name: "http", port: 80, targetPort: "http" },
    { name: "https", port: 443, targetPort: 8443 },
  ];
  return [
    object("v1", "Service", id, {
      metadata,
      spec: { selector: { app: name }, ports, ...spec },
      status,
    }),
    object("discovery.k8s.io/v1", "EndpointSlice", `${id}-slice`, {
      metadata: { labels: { "kubernetes.io/service-name": name } },
      endpoints: Array.from({ length: ready }, () => ({ conditions: { ready: true } })),
    }),
  ];
}

/** A Deployment and its Service, both working. */
export function app(id: string, options?: WorkloadOptions): JsonObject[] {
  return [...workload(id, options), ...service(id)];
}

/** A Deployment in a crash loop since `age` ago, and its Service without endpoints. */
export function crashedApp(id: string, age = "1h", options?: WorkloadOptions): JsonObject[] {
  return [
    ...workload(id, { pods: [podStatus.crashing(age)], ...options }),
    ...service(id, { ready: 0 }),
  ];
}

interface IngressOptions {
  /** The Ingress's own name by default. */
  service?: string;
  port?: JsonObject;
  metadata?: JsonObject;
  spec?: JsonObject;
  status?: JsonObject;
}

/** Routes `NAME.example.com` to port 80 of a Service. */
export function ingress(id: string, options: IngressOptions = {}): JsonObject {
  const name = id.split("/")[1];
  const { service: backendName = name, port = { number: 80 }, metadata, spec, status } = options;
  const paths = [{ path: "/", backend: { service: { name: backendName, port } } }];
  return object("networking.k8s.io/v1", "Ingress", id, {
    metadata,
    spec: { rules: [{ host: `${name}.example.com`, http: { paths } }], ...spec },
    status,
  });
}
