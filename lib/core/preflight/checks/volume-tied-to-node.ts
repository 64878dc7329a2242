import { at } from "../../json";
import { groupBy } from "../../collections";
import { describe } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { describeRef, listRefs, refKey } from "../../snapshot/refs";
import { nodeSelectionsOf } from "../../view/node-selections";
import type { Terms } from "../../view/selector-terms";
import { claimsInUse } from "../../view/storage";
import { defineCheck } from "../check";

/** Local drivers have topology keys of their own, such as `topology.topolvm.io/node`. */
const ONE_NODE_KEY = /[/.](hostname|node|node-?name|node-?id)$/i;

function onlyNodeOf(terms: Terms): string | undefined {
  const names = new Set(
    terms.flatMap(
      (term) =>
        term.find(({ key, operator }) => operator === "In" && ONE_NODE_KEY.test(key))?.values ?? [
          undefined,
        ],
    ),
  );
  return names.size === 1 ? [...names][0] : undefined;
}

export const volumeTiedToNode = defineCheck({
  id: "volume-tied-to-node",
  detects: "A PersistentVolumeClaim in use whose volume is local to one node.",
  limits:
    "It never blocks, since a node that is upgraded in place keeps its disk. A volume that is tied to a zone is left alone.",
  severity: "warning",
  mayNeed: ["pods", "volumes"],
  remedy:
    "Upgrade that node in place, or back up or replicate the data before the node is replaced.",
  *check({ view }) {
    const selections = groupBy(nodeSelectionsOf(view), ({ subject }) => refKey(subject));
    for (const { claim, volume, consumers } of claimsInUse(view)) {
      const node = onlyNodeOf(selections.get(refKey(volume))?.flatMap(({ terms }) => terms) ?? []);
      if (!node && !at(volume.content, "spec", "hostPath")) continue;
      const users = consumers.map(({ ref }) => ref);
      yield {
        subject: claim,
        title: `The data of ${describeRef(claim)} is stored on ${node ? `node ${node}` : "one node's disk"}`,
        evidence: [
          fact(`${describeRef(volume)} cannot follow its pod to another node.`, volume),
          counted(`It is used by ${listRefs(users)}.`, users),
        ],
        commands: [describe(volume)],
        affects: users.map(describeRef),
      };
    }
  },
});
