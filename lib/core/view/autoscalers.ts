import { textAt } from "../json";
import { kindIn } from "../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../snapshot/model";
import { refTo } from "../snapshot/refs";

export function scaleTargetOf({ content, namespace }: KubeObject): ObjectRef {
  const part = (name: string): string => textAt(content, "spec", "scaleTargetRef", name) ?? "";
  return refTo(kindIn(part("apiVersion"), part("kind")), namespace, part("name"));
}
