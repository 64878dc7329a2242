import { uniqueSorted } from "../../collections";
import { fact } from "../../finding/evidence";
import { numberAt, textAt, textsUnder } from "../../json";
import { listOf, plural } from "../../text";
import { parseVersion } from "../../versions";
import { crosses, defineCheck } from "../check";

const REQUEST_COUNT = { group: "apiserver.openshift.io", kind: "APIRequestCount" };

/** These ask for every API that is served, and stop when it goes. */
const WATCHES_EVERYTHING =
  /^system:(apiserver|kube-controller-manager|serviceaccount:kube-system:(generic-garbage-collector|namespace-controller|resourcequota-controller))$|cluster-policy-controller/;

export const removedApiCounted = defineCheck({
  id: "removed-api-counted",
  detects: "A client that OpenShift's APIRequestCounts show using an API that the target removes.",
  limits:
    "The counts cover 24 hours. Kubernetes' own controllers are left out. Requests whose client is not recorded are a warning.",
  severity: "critical",
  remedy: "Upgrade these clients to a release that uses the API's successor.",
  *check(plan) {
    for (const subject of plan.view.all(REQUEST_COUNT)) {
      const { status } = subject.content;
      const removedIn = parseVersion(textAt(status, "removedInRelease") ?? "")?.minor;
      const count = numberAt(status, "requestCount");
      if (!removedIn || !crosses(plan, removedIn) || !count) continue;
      const users = textsUnder(status, "last24h.byNode.byUser.username");
      const clients = uniqueSorted(users.filter((user) => !WATCHES_EVERYTHING.test(user)));
      if (users.length > 0 && clients.length === 0) continue;
      yield {
        subject,
        severity: clients.length > 0 ? "critical" : "warning",
        title: `${subject.name}, which 1.${removedIn} removes, is still requested${clients.length > 0 ? ` by ${listOf(clients, 2)}` : ""}`,
        evidence: [fact(`It had ${plural(count, "request")} in the last 24 hours.`, subject)],
        affects: clients,
      };
    }
  },
});
