import { z } from "zod";

export const shapeSchema = z.object({
  /** Each has five pods, a ReplicaSet, a Service, an EndpointSlice and a ConfigMap. */
  deployments: z.number(),
  deploymentsPerNamespace: z.number(),
  nodes: z.number(),
  /** Of about 60 kB each. */
  crds: z.number(),
  /** Every pod is in a crash loop. */
  broken: z.boolean(),
  /** One Deployment in this many has a new image, or none for 0. */
  releasedEvery: z.number(),
});
export type Shape = z.infer<typeof shapeSchema>;

export const PODS_PER_DEPLOYMENT = 5;

/** 10,000 pods among 21,000 objects. */
export const STANDARD: Shape = {
  deployments: 2_000,
  deploymentsPerNamespace: 10,
  nodes: 500,
  crds: 100,
  broken: false,
  releasedEvery: 0,
};

export function scaled(shape: Shape, factor: number): Shape {
  const { deployments, nodes, crds } = shape;
  return {
    ...shape,
    deployments: Math.round(deployments * factor),
    nodes: Math.round(nodes * factor),
    crds: Math.round(crds * factor),
  };
}

export function namespaceCount({ deployments, deploymentsPerNamespace }: Shape): number {
  return Math.ceil(deployments / deploymentsPerNamespace);
}
