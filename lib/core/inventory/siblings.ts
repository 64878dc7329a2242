import { orderBy } from "../collections";
import { withoutEnvironment } from "./environment";
import type { NamespaceProfile } from "./model";

interface Candidate extends NamespaceProfile {
  cluster: string;
  /** Old data says little of what works now. */
  stale: boolean;
}

function sharedSoftware(left: NamespaceProfile, right: NamespaceProfile): number {
  const shared = left.software.filter((name) => right.software.includes(name)).length;
  return shared && shared / (left.software.length + right.software.length - shared);
}

/** Namespaces that look like another copy of this one. Those that still work come first. */
export function likelySiblings<Other extends Candidate>(
  own: NamespaceProfile & { cluster: string },
  candidates: readonly Other[],
): Other[] {
  const stem = withoutEnvironment(own.name);
  const alike = candidates
    .filter(({ cluster, name }) => cluster !== own.cluster || name !== own.name)
    .map((other) => {
      const shared = sharedSoftware(own, other);
      const likeness = shared + Number(withoutEnvironment(other.name) === stem);
      // An empty namespace has no findings, and is no example of what works.
      const isEmpty = other.software.length === 0 && own.software.length > 0;
      const works = other.health === "clear" && !other.stale && !isEmpty;
      return {
        other,
        likeness,
        keys: [!works, -likeness, other.cluster !== own.cluster, other.cluster],
      };
    })
    .filter(({ likeness }) => likeness > 0.5);
  return orderBy(alike, ({ keys }) => keys).map(({ other }) => other);
}
