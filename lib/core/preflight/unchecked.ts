import { POD_METRICS } from "../snapshot/fold/usage";
import { PROMETHEUS } from "../snapshot/gaps";
import { compact, uniqueSorted } from "../collections";
import { ESSENTIALS, unreadAmong } from "../report/verdict";
import { HELM_RELEASE, KINDS } from "../snapshot/kinds";
import { describeRef } from "../snapshot/refs";
import { listOf, plural } from "../text";
import type { Need } from "../view/snapshot-view";
import { NEWEST_KNOWN_MINOR } from "./api-lifecycle";
import type { Plan } from "./check";
import type { ReadinessReport, Risk } from "./model";

/** Without these nothing can be called ready. */
const NEEDED: Record<string, Need[]> = {
  ...ESSENTIALS,
  nodes: ["nodes"],
  PodDisruptionBudgets: ["budgets"],
};

export function doubtsOf(
  { view, current, target }: Plan,
  risks: readonly Risk[],
  ruleErrors: ReadinessReport["ruleErrors"],
): string[] {
  const unread = unreadAmong(view, NEEDED);
  const unaccepted = risks.flatMap(({ doubt, setAside }) => (doubt && !setAside ? doubt : []));
  const [end] = view.snapshot.openEnds ?? [];
  return compact([
    unaccepted.length > 0 && listOf(uniqueSorted(unaccepted), 4),
    target > NEWEST_KNOWN_MINOR &&
      `this Shakedown knows what Kubernetes removes only up to 1.${NEWEST_KNOWN_MINOR}`,
    current === undefined && "the input does not include the control plane's version",
    unread.length > 0 && `${listOf(unread, 8)} could not be read`,
    end &&
      `the saved documents may be cut off after ${describeRef(end)} (if they are whole, end them with the line \`...\`, or \`[]\` in JSON)`,
    ruleErrors.length > 0 && `${plural(ruleErrors.length, "check")} failed to run`,
  ]);
}

export function notCheckedIn({ view }: Plan): string[] {
  const { gaps } = view.snapshot;
  const needed: string[] = [...Object.values(NEEDED).flat(), "secrets"];
  const toldElsewhere = new Set<string>(
    Object.entries(KINDS).flatMap(([need, { resource }]) =>
      needed.includes(need) ? resource : [],
    ),
  );
  const unread = uniqueSorted(
    gaps
      .filter(
        ({ group }) => ![HELM_RELEASE.group, "*", PROMETHEUS, POD_METRICS.group].includes(group),
      )
      .filter(({ resource }) => !toldElsewhere.has(resource) && !resource.includes("/"))
      .map(({ group, resource }) => (resource === "*" ? group : resource)),
  );
  return compact([
    (!view.sees("releases", null) || gaps.some(({ group }) => group === HELM_RELEASE.group)) &&
      "Helm releases could not all be read, so removed APIs in their manifests and CRDs that they left behind may be missed.",
    !view.sees("metrics", null) &&
      "The API server's metrics were not read, so clients that only read through a removed API are not seen.",
    !view.sees("readiness", null) && "The API server's own readiness checks were not read.",
    unread.length > 0 && `Nothing was checked in ${listOf(unread, 6)}, which could not be read.`,
  ]);
}
