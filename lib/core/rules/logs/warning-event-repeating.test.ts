import { describe, expect, it } from "vitest";
import { ago, warning } from "../../testing/objects";
import { findingsOf } from "../../testing/snapshots";
import { podStatus, workload } from "../../testing/workloads";
import { warningEventRepeating as rule } from "./warning-event-repeating";

const web = workload("shop/web");
const failing = (fields = {}, reason = "FailedMount") =>
  warning(web[1]!, reason, 'secret "keys" not found', fields);

describe(rule.id, () => {
  it("finds a warning that keeps coming while the pods are Ready", () => {
    expect(findingsOf(rule, web, [web, failing()])).toMatchObject([
      { status: "regression", severity: "warning", subject: { kind: "Deployment" } },
    ]);
  });

  it("raises no alarm for one that was there before, however rare", () => {
    expect(findingsOf(rule, [web, failing({ count: 2 })], [web, failing()])).toMatchObject([
      { severity: "info" },
    ]);
  });

  it("tells a pod that was slow to mount its volume from an older one that lost it", () => {
    const unmounted = warning(web[1]!, "FailedMount", "Unable to attach or mount volumes: data");
    const started = (age) =>
      workload("shop/web", { pods: [{ ...podStatus.ready(), startTime: ago(age) }] });
    expect(findingsOf(rule, web, [started("22m"), unmounted])).toEqual([]);
    expect(findingsOf(rule, web, [started("1h"), unmounted])).toHaveLength(1);
  });

  it.each([
    ["one that stopped", [web, failing({ lastTimestamp: ago("10m") })]],
    ["a burst", [web, failing({ firstTimestamp: ago("2m") })]],
    ["a probe that fails now and then", [web, failing({}, "Unhealthy")]],
    ["a workload that fails", [workload("shop/web", { pods: [podStatus.crashing()] }), failing()]],
  ])("is quiet for %s", (_, after) => {
    expect(findingsOf(rule, web, after)).toEqual([]);
  });
});
