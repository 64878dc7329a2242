import { confirm, describe, kubectl } from "../../finding/commands";
import type { Command } from "../../finding/model";
import { KINDS } from "../../snapshot/kinds";
import type { LogSignature, ObjectRef } from "../../snapshot/model";
import { refTo } from "../../snapshot/refs";
import { isWorkloadKind } from "../../snapshot/templates";

/** Names the pod where it is known: given a workload, kubectl may pick a replica that stands by. */
export function readLog(
  workload: ObjectRef,
  { pod, container }: Pick<LogSignature, "pod" | "container">,
  ...flags: string[]
): Command {
  const source = pod ? refTo(KINDS.pods, workload.namespace, pod) : workload;
  if (!isWorkloadKind(source) && source.kind !== "Pod") return describe(source);
  return confirm("Read the log", ...kubectl("logs", source, `--container=${container}`, ...flags));
}
