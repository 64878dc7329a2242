import { objectAt, objectsAt, parseJson, textAt, type JsonObject } from "../../json";
import { isNestedTooDeeply } from "../limits";

const ALPHA = "autoscaling.alpha.kubernetes.io/";

/** `autoscaling/v1` carries the fields of later versions as JSON in annotations. */
function fromAnnotation(metadata: JsonObject, name: string): JsonObject[] {
  const value = parseJson(textAt(metadata, "annotations", ALPHA + name) ?? "[]");
  return isNestedTooDeeply({ status: { value } }) ? [] : objectsAt(value);
}

/** `v2beta1`, and the annotations of `v1`, keep a metric's name and target flat. */
function modernMetric(metric: JsonObject): JsonObject {
  const type = textAt(metric, "type") ?? "";
  const field = type.charAt(0).toLowerCase() + type.slice(1);
  const source = objectAt(metric, field);
  if (!source || objectAt(source, "target")?.type) return metric;
  const averageUtilization = source.targetAverageUtilization;
  const averageValue = source.targetAverageValue ?? source.averageValue;
  let target: JsonObject = { type: "Value", value: source.targetValue };
  if (averageValue) target = { type: "AverageValue", averageValue };
  if (averageUtilization) target = { type: "Utilization", averageUtilization };
  const selector = source.selector ?? source.metricSelector;
  return {
    type,
    [field]: {
      name: source.name,
      container: source.container,
      describedObject: source.target,
      metric: source.metricName && { name: source.metricName, selector },
      target,
    },
  };
}

/** Any version of an autoscaler in the shape of `autoscaling/v2`, without its live readings. */
export function shapeAutoscaler(content: JsonObject, metadata: JsonObject): JsonObject {
  const { targetCPUUtilizationPercentage: cpu, ...spec } = objectAt(content, "spec") ?? {};
  const metrics = [...objectsAt(spec, "metrics"), ...fromAnnotation(metadata, "metrics")];
  if (cpu) {
    metrics.push({ type: "Resource", resource: { name: "cpu", targetAverageUtilization: cpu } });
  }
  const conditions = [
    ...objectsAt(content, "status", "conditions"),
    ...fromAnnotation(metadata, "conditions"),
  ];
  return { spec: { ...spec, metrics: metrics.map(modernMetric) }, status: { conditions } };
}
