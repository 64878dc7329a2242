import { refusalIn, type Forbidden } from "../suspects/messages/refusals";
import { groupBy, uniqueBy, uniqueSorted } from "../../collections";
import type { Command, Evidence } from "../../finding/model";
import { sameJson, type Json } from "../../json";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, listRefs, uniqueRefs } from "../../snapshot/refs";
import { listOf } from "../../text";
import {
  accountOfUser,
  allows,
  bindingsOf,
  rulesBoundBy,
  type ApiRequest,
} from "../../view/permissions";
import { roleOf } from "../../snapshot/shapes/binding";
import type { SnapshotView } from "../../view/snapshot-view";
import { confirm, inNamespace, mend, risky } from "../../finding/commands";
import { fact, missing } from "../../finding/evidence";
import type { Explanation } from "./explanation";

/** An informer needs all three, and reports only the first that it lacks. */
const READ_VERBS = ["get", "list", "watch"];

function verbsFor({ verb }: Forbidden): string[] {
  return verb === "list" || verb === "watch" ? READ_VERBS : [verb];
}

/** As kubectl takes it, without the subresource. */
function qualifiedResource({ resource, group }: ApiRequest): string {
  return [resource.split("/")[0], group].filter(Boolean).join(".");
}

/** The request, and all others that the same user is refused and that no role grants by now. */
function allRefused(view: SnapshotView, subject: ObjectRef, request: Forbidden): Forbidden[] {
  const account = accountOfUser(request.user);
  const bindings = account ? bindingsOf(view, account) : [];
  const others = (view.logsOf(subject)?.signatures ?? [])
    .map(({ example }) => refusalIn(example))
    .filter((other) => other?.type === "forbidden")
    .filter(
      (other) => other.user === request.user && !bindings.some((it) => allows(view, it, other)),
    );
  return uniqueBy([request, ...others], (each) => `${each.namespace} ${ruleFor(each)}`);
}

function ruleFor(request: Forbidden): string {
  return `apiGroups: ["${request.group}"], resources: ["${request.resource}"], verbs: ["${verbsFor(request).join('", "')}"]`;
}

function lackingRules(view: SnapshotView, account: ObjectRef, requests: Forbidden[]): Evidence[] {
  const needs = ["clusterRoles", "clusterRoleBindings", "roles", "roleBindings"] as const;
  const bindings = bindingsOf(view, account);
  const roles = uniqueRefs(bindings.map(roleOf));
  return [...groupBy(requests, ({ namespace }) => namespace)].flatMap(([namespace, inScope]) => {
    if (!needs.every((need) => view.sees(need, namespace))) return [];
    const granting = bindings.find((binding) => inScope.every((it) => allows(view, binding, it)));
    if (granting) {
      return fact(`${describeRef(granting)} grants this now, so it may have been fixed.`, granting);
    }
    const rules = inScope.length > 1 ? "these rules" : "this rule";
    const scope = namespace ? `in ${namespace}` : "for the whole cluster";
    const text =
      roles.length > 0
        ? `${describeRef(account)} is bound to ${listRefs(roles)}, and lacks ${rules} ${scope}.`
        : `${describeRef(account)} is bound to no role, and needs ${rules} ${scope}.`;
    const quote = inScope.map(ruleFor).sort().join("\n");
    return [fact(text, account, quote), ...roles.filter((role) => view.lacks(role)).map(missing)];
  });
}

/** Grants the access through a new role, since the next release of a chart would undo an edit to its own. */
function grant(account: ObjectRef, requests: Forbidden[]): Command[] {
  const alike = groupBy(requests, (request) => `${request.namespace} ${verbsFor(request).join()}`);
  return [...alike.values()].flatMap((group) => {
    const [request] = group;

    const verbs = verbsFor(request);
    const kind = request.namespace ? "role" : "clusterrole";
    const stem = [account.namespace, account.name, request.resource.replace("/", "-")];
    const name = [...stem, ...(verbs === READ_VERBS ? [] : verbs)].join("-");
    const resources = group.map((each) =>
      [qualifiedResource(each), ...each.resource.split("/").slice(1)].join("/"),
    );
    const place = [name, ...inNamespace(request.namespace)];
    const access = [`--verb=${verbs.join(",")}`, `--resource=${uniqueSorted(resources).join(",")}`];
    const link = [`--${kind}=${name}`, `--serviceaccount=${account.namespace}:${account.name}`];
    const role = [`kubectl create ${kind}`, ...place, ...access];
    const binding = [`kubectl create ${kind}binding`, ...place, ...link];
    return [
      mend("Create a role with the missing permissions", ...role),
      risky(
        mend("Bind it to the service account", ...binding),
        "The request comes from the workload's own log. Check that the workload should have this access.",
      ),
    ];
  });
}

/** Applying the release's roles helps only if they were left behind, and not if they are the change. */
function adviceOn(
  view: SnapshotView,
  account?: ObjectRef,
  earlier?: SnapshotView,
  wasGranted = false,
): string {
  if (wasGranted)
    return "Its roles allowed this before they were changed, so put back what was taken out.";
  if (!account || !earlier) return "Add what is missing to its roles.";
  const rulesIn = (side: SnapshotView): Json =>
    bindingsOf(side, account).flatMap((binding) => rulesBoundBy(side, binding));
  return sameJson(rulesIn(earlier), rulesIn(view))
    ? "Its roles have not changed: apply those that come with this release, or add what is missing yourself."
    : "Its new roles do not allow this, so add what is missing yourself.";
}

export function canI(user: string, request: ApiRequest): Command {
  const { verb, resource, namespace } = request;
  const subresource = resource.split("/")[1];
  return confirm(
    "Ask the API server whether it is allowed",
    ...["kubectl", "auth", "can-i", `--as=${user}`],
    ...(namespace ? inNamespace(namespace) : ["--all-namespaces"]),
    ...(subresource ? [`--subresource=${subresource}`] : []),
    ...["--", verb, qualifiedResource(request)],
  );
}

export function explainForbidden(
  view: SnapshotView,
  subject: ObjectRef,
  request: Forbidden,
  earlier?: SnapshotView,
): Explanation {
  const { verb, resource, user } = request;
  const named = accountOfUser(user);
  // Anybody can write a log line, so never offer access to an account outside the workload's namespace.
  const account = named?.namespace === subject.namespace ? named : undefined;
  const granted =
    account && earlier
      ? bindingsOf(earlier, account).filter((binding) => allows(earlier, binding, request))
      : [];
  const requests = allRefused(view, subject, request);
  const [, ...others] = new Set(requests.map((each) => each.resource));
  const wanted = Array.from(
    groupBy(requests, (each) => (verbsFor(each) === READ_VERBS ? "read" : each.verb)),
    ([action, alike]) =>
      `${action} ${listOf(uniqueSorted(alike.map((it) => it.resource)), Infinity)}`,
  );
  return {
    title: `${describeRef(subject)} is not allowed to ${verb} ${resource}${others.length > 0 ? `, and is also refused ${listOf(others)}` : ""}`,
    evidence: [
      ...(account ? lackingRules(view, account, requests) : []),
      ...granted.map((binding) => fact(`${describeRef(binding)} used to grant it.`, binding)),
    ],
    remedy: `Let ${user} ${wanted.join("; ")}. ${adviceOn(view, account, earlier, granted.length > 0)}`,
    commands: [canI(user, request), ...(account ? grant(account, requests) : [])],
    related: granted.flatMap((binding) => [roleOf(binding), binding]),
  };
}
