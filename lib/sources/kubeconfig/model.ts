import type * as library from "@kubernetes/client-node";
import { z } from "zod";

// These schemas are the allow-list: a field that they do not name never reaches the library, which
// checks no types, and would read the file in a `token-file` field even of a pasted kubeconfig.

/** Go writes an unset field as null or "", so both mean absent. */
function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return z
    .preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional())
    .optional();
}

/** A name such as 2024 is a number to YAML. */
const name = z.union([z.string(), z.number().transform(String)]);
const text = optional(name);

const clusterSchema = z.object({
  server: text,
  "tls-server-name": text,
  "insecure-skip-tls-verify": optional(z.boolean()),
  "certificate-authority": text,
  "certificate-authority-data": text,
  "proxy-url": text,
  extensions: optional(z.array(z.object({ name, extension: z.unknown().optional() }))),
});
export type ClusterEntry = z.infer<typeof clusterSchema>;

const execSchema = z.object({
  apiVersion: text,
  command: z.string().min(1),
  args: optional(z.array(name)),
  env: optional(z.array(z.object({ name, value: text }))),
  installHint: text,
  provideClusterInfo: optional(z.boolean()),
  interactiveMode: text,
});
export type Exec = z.infer<typeof execSchema>;

const userSchema = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  "client-certificate": text,
  "client-certificate-data": text,
  "client-key": text,
  "client-key-data": text,
  as: text,
  "as-uid": text,
  "as-groups": optional(z.array(name)),
  "as-user-extra": optional(z.record(z.string(), z.array(name))),
  exec: optional(execSchema),
  "auth-provider": optional(z.object({ name, config: optional(z.object({ "id-token": text })) })),
});
export type UserEntry = z.infer<typeof userSchema>;

const contextSchema = z.object({ cluster: text, user: text, namespace: text });

export const kubeconfigSchema = z.object({
  "current-context": text,
  clusters: optional(z.array(z.object({ name, cluster: optional(clusterSchema) }))),
  users: optional(z.array(z.object({ name, user: optional(userSchema) }))),
  contexts: optional(z.array(z.object({ name, context: optional(contextSchema) }))),
});

/** The library's model, with the fields that kubectl knows and the library leaves out. */
export type Cluster = library.Cluster & Pick<ClusterEntry, "extensions">;
export interface User extends library.User, Pick<UserEntry, "tokenFile"> {
  exec?: Exec;
  authProvider?: UserEntry["auth-provider"];
  impersonation?: Pick<UserEntry, "as-uid" | "as-groups" | "as-user-extra">;
}

export interface Kubeconfig {
  currentContext: string | undefined;
  clusters: Map<string, Cluster>;
  users: Map<string, User>;
  contexts: Map<string, library.Context>;
}

/** One context, with its cluster and user resolved. */
export interface Target {
  context: string;
  server: string;
  cluster: Cluster;
  user: User;
  namespace: string | undefined;
  /** Variables that its exec plugin does not inherit. */
  withheld?: string[];
}
