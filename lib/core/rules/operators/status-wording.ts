import { orderBy } from "../../collections";
import { condition, field } from "../../finding/evidence";
import type { Evidence } from "../../finding/model";
import { pointOf } from "../../snapshot/logs/point";
import { signatureOf } from "../../snapshot/logs/signature";
import type { KubeObject } from "../../snapshot/model";
import { FAILURE } from "../../snapshot/status-words";
import { HOUR, latest, millisecondsBetween } from "../../time";
import type { StatusFault } from "../../view/resource-status";

function isCondition({ path }: StatusFault): boolean {
  return /conditions$/i.test(path);
}

/** A summary only says that something is wrong, so the fault that says what comes first. */
export function mostTellingFirst(faults: StatusFault[]): StatusFault[] {
  const brokeAt = latest(faults.filter(({ isSummary }) => isSummary).map(({ since }) => since));
  return orderBy(faults, (fault) => {
    const { message, reason, since, isSummary } = fault;
    // What was wrong long before the object broke is unlikely to be the cause.
    const isChronic = Boolean(since && brokeAt && millisecondsBetween(since, brokeAt) > HOUR);
    const namesFailure = FAILURE.test(`${reason} ${message}`);
    return [isChronic, !message, !namesFailure, isSummary && isCondition(fault)];
  });
}

/** The cause in the operator's own words, short enough for a title. */
export function causeOf({ message, reason }: StatusFault): string | undefined {
  return message ? pointOf(message) : reason;
}

/** As in "Ready=False: disk full". */
export function describeFault(fault: StatusFault): string {
  const { type, status } = fault;
  const cause = causeOf(fault);
  return `${/^(true)?$/i.test(status) ? type : `${type}=${status}`}${cause ? `: ${cause}` : ""}`;
}

/** Where the status says it, and its reason, as in "Ready gives the reason SyncFailed". */
export function reasonOf(fault: StatusFault): string {
  const { type, reason, path, message } = fault;
  const source = isCondition(fault) ? `The condition ${type}` : `The field ${path}`;
  const quote = message ? `"${pointOf(message).replace(/\.$/, "")}"` : "";
  if (reason) return `${source} gives the reason ${reason}${quote && `: ${quote}`}.`;
  return quote ? `${source} comes with the message ${quote}.` : `${source} gives no reason.`;
}

export function evidenceOf(object: KubeObject, fault: StatusFault): Evidence {
  const { path, type, status, message } = fault;
  if (isCondition(fault)) {
    return { ...condition(object, { ...fault, status: status || "present" }), path };
  }
  return { ...field(object, path, `${path} is ${type.replace(/^\w+=/, "")}.`), quote: message };
}

/** A signature of the failure that is equal for objects that fail in the same way. */
export function wordingOf({ name, namespace }: KubeObject, fault: StatusFault): string {
  const own = [name, namespace];
  const message = fault.message?.replace(/[\w.-]+/g, (word) => (own.includes(word) ? "" : word));
  return signatureOf(message ?? `${fault.type} ${fault.reason ?? ""}`);
}
