import { endOfLifeOf, lowestMaintained } from "../../catalogue/releases";
import { cited } from "../../finding/evidence";
import { WORKLOADS } from "../../finding/rule";
import { addOnsIn, nameOf } from "../add-ons";
import { defineCheck } from "../check";

export const addOnEndOfLife = defineCheck({
  id: "add-on-end-of-life",
  detects: "An add-on whose release, or whose whole project, gets no more fixes.",
  limits: "It only warns, and never changes the verdict. It uses the time of the snapshot.",
  severity: "warning",
  mayNeed: WORKLOADS,
  remedy: "Upgrade to a release that is still maintained.",
  *check(plan) {
    for (const addOn of addOnsIn(plan)) {
      const { product, subject, to } = addOn;
      const end = endOfLifeOf(product, to);
      if (!end || end.date > plan.view.now) continue;
      const maintained = lowestMaintained(product, to ?? "", [`1.${plan.target}`], plan.view.now);
      yield {
        subject,
        key: product.id,
        title: end.retired
          ? `${product.name} was retired on ${end.date}`
          : `${nameOf(addOn)} reached its end of life on ${end.date}`,
        evidence: cited(end.source),
        remedy:
          end.retired?.advice ??
          (maintained &&
            `Upgrade to ${maintained}, the lowest maintained release for Kubernetes 1.${plan.target}.`),
      };
    }
  },
});
