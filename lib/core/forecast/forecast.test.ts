import { describe, expect, test, vi } from "vitest";
import { ago, node, NOW, object } from "../testing/objects";
import { compare, snapshotOf } from "../testing/snapshots";
import { app, crashedApp, ingress } from "../testing/traffic";
import { podStatus, workload } from "../testing/workloads";
import { viewOf } from "../view/snapshot-view";
import { incidentsOf } from "./attribution";
import { forecast } from "./forecast";
import { lessonOf } from "./lessons";
import { covers, parseStep, reaches } from "./step";

const [OLD, NEW] = [{ version: "v1.33.4" }, { version: "v1.34.3" }];
const mark = { id: "s", at: NOW };

/** What a cluster named `canary` teaches by going from `baseline` to `first`. */
function taught(baseline, first, mended) {
  const { findings, components } = compare(baseline, first);
  const regressions = findings
    .filter(({ status }) => status === "regression")
    .map((finding) => ({
      finding,
      worstSeverity: finding.severity,
      first: mark,
      last: mark,
      resolved: mended ? mark : null,
      step: 1,
    }));
  const incidents = incidentsOf({ steps: [{ components }], components, regressions });
  const snapshots = { baseline, first, mending: mended && [first, mended] };
  return incidents.map((incident) => ({
    ...lessonOf(incident, snapshots),
    cluster: "canary",
    upgrade: "u",
  }));
}

const trials = [
  {
    cluster: "canary",
    upgrade: "u",
    state: "closed",
    from: "1.33",
    to: "1.34",
    at: NOW,
    verdict: "healthy",
  },
];
const ask = (objects, lessons, target = "1.34", component = undefined, options = OLD) =>
  forecast(snapshotOf(objects, options), parseStep(target, component), {
    lessons,
    trials,
    tried: [],
  });
const subjects = ({ findings }) =>
  findings.map(({ subject }) => `${subject.kind} ${subject.namespace}/${subject.name}`).sort();

describe("a fault of the Kubernetes step", () => {
  const image = "registry.example.com/acme/auditor:1.2.0";
  const lessons = taught(
    snapshotOf([app("ops/audit", { image }), ingress("ops/audit")], OLD),
    snapshotOf([crashedApp("ops/audit", "1h", { image }), ingress("ops/audit")], NEW),
    snapshotOf(
      [app("ops/audit", { image: image.replace("1.2.0", "1.3.0") }), ingress("ops/audit")],
      NEW,
    ),
  );
  const twin = (version) => [
    app("sec/checker", { image: `mirror.internal:5000/cache/acme/auditor:${version}` }),
    ingress("sec/checker"),
    app("shop/web"),
  ];

  test("is found under another namespace, name and registry, with its symptoms", () => {
    const report = ask(twin("1.2.0"), lessons);
    expect(subjects(report)).toEqual([
      "Deployment sec/checker",
      "Ingress sec/checker",
      "Service sec/checker",
    ]);
    expect(report).toMatchObject({
      verdict: "blocked",
      summary: expect.stringMatching(/^1 risk blocks/),
    });
    expect(
      report.findings.every(({ seenIn, status }) => seenIn?.[0] === "canary" && status === "risk"),
    ).toBe(true);
  });

  test("says what changed when it went away", () => {
    const root = ask(twin("1.1.0"), lessons).findings.find(({ causedBy }) => !causedBy);
    expect(root?.sightings?.[0].mended?.changes).toEqual(["acme/auditor went from 1.2.0 to 1.3.0"]);
  });

  test("is never ruled out in silence for an image of another name", () => {
    const renamed = (name) =>
      ask(app(name, { image: "mirror.internal/sec-checks:1.2.0" }), lessons);
    expect(renamed("sec/audit")).toMatchObject({
      verdict: "inconclusive",
      doubts: [expect.stringContaining("Deployment sec/audit may run what broke elsewhere")],
    });
    expect(renamed("sec/other")).toMatchObject({
      verdict: "ready",
      notChecked: [expect.stringMatching(/broke auditor elsewhere.*renamed copy/)],
    });
  });

  test.each([
    ["chart", { metadata: { labels: { "helm.sh/chart": "auditor-0.3.1" } } }],
    ["name label", { metadata: { labels: { "app.kubernetes.io/name": "auditor" } } }],
    ["options", { container: { args: ["--policy=a"], env: [{ name: "AUDIT_MODE", value: "b" }] } }],
  ])("is suspected by its %s if the image and the workload are renamed", (_, traits) => {
    const beside = (others) =>
      taught(
        snapshotOf([app("ops/audit", { image, ...traits }), others], OLD),
        snapshotOf([crashedApp("ops/audit", "1h", { image, ...traits }), others], NEW),
      );
    const verdictOf = (tag, own, known = beside([])) =>
      ask(app("sec/other", { image: `mirror.internal/checks:${tag}`, ...own }), known).verdict;
    expect(verdictOf("1.2.0", traits)).toBe("inconclusive");
    expect(verdictOf("1.1.0", traits)).toBe("inconclusive");
    expect(verdictOf("1.3.0", traits)).toBe("ready");
    expect(verdictOf("1.2.0", {})).toBe("ready");
    expect(verdictOf("1.2.0", traits, beside(app("shop/web", traits)))).toBe("ready");
  });

  test("warns a cluster whose target lies beyond it", () => {
    expect(ask(twin("1.2.0"), lessons, "1.35").verdict).toBe("blocked");
  });

  test.each([
    ["without that software", app("ops/audit"), "1.34", OLD],
    ["with a later release of it", twin("1.3.0"), "1.34", OLD],
    ["that has it scaled to zero", workload("ops/audit", { image, pods: [] }), "1.34", OLD],
    ["that is past that step", twin("1.2.0"), "1.35", NEW],
    ["that is past the target", twin("1.2.0"), "1.34", { version: "v1.35.0" }],
    ["that stops short of it", twin("1.2.0"), "1.33", { version: "v1.32.0" }],
  ])("does not concern a cluster %s", (_, objects, target, options) => {
    expect(ask(objects, lessons, target, undefined, options).findings).toEqual([]);
  });
});

describe("a fault that came with an add-on's release", () => {
  const at = (version) => ({ image: `example.com/dns/controller:${version}` });
  const lessons = taught(
    snapshotOf(app("kube-system/dns", at("v2.0.0")), OLD),
    snapshotOf(crashedApp("kube-system/dns", "1h", at("v2.1.0")), NEW),
  );
  const twin = app("kube-system/resolver", at("v2.0.0"));

  test("is not the Kubernetes step's", () => {
    expect(ask(twin, lessons).findings).toEqual([]);
  });

  test.each(["dns/controller", "software/dns/controller", "mirror.internal/dns/controller"])(
    "is the step of %s",
    (component) => {
      expect(subjects(ask(twin, lessons, "2.1.0", component))).toContain(
        "Deployment kube-system/resolver",
      );
    },
  );

  test("does not concern an earlier target", () => {
    expect(ask(twin, lessons, "v2.0.5", "dns/controller").findings).toEqual([]);
  });
});

test("a fault that came with an application's release is not the Kubernetes step's", () => {
  const at = (version) => ({ image: `example.com/web:${version}` });
  const before = app("shop/web", at("1.0.0"));
  const after = snapshotOf(crashedApp("shop/web", "1h", at("1.1.0")), NEW);
  expect(ask(before, taught(snapshotOf(before, OLD), after)).findings).toEqual([]);
});

test("a chart that failed belongs to the add-on of its name, and not to those beside it", () => {
  const moved = (name) => ({ id: `software/${name}`, type: "software", name, from: "1", to: "2" });
  const components = [moved("acme/checker"), moved("dns")];
  const crashed = compare(snapshotOf(app("ops/a")), snapshotOf(crashedApp("ops/a", "1h")));
  const root = crashed.findings.find(({ causedBy }) => causedBy === null);
  const finding = { ...root, blame: [{ type: "chart", subject: { name: "checker" } }] };
  const regressions = [{ finding, worstSeverity: "critical", step: 1 }];
  expect(incidentsOf({ steps: [{ components }], components, regressions })).toMatchObject([
    { moves: [{ name: "acme/checker" }] },
  ]);
});

test("an in-tree class is at risk where its claims waited for a driver that is missing here too", () => {
  const provisioner = "kubernetes.io/aws-ebs";
  const storageClass = (name) => object("storage.k8s.io/v1", "StorageClass", name, { provisioner });
  const driver = (name) => object("storage.k8s.io/v1", "CSIDriver", name);
  const claim = object("v1", "PersistentVolumeClaim", "shop/data", {
    spec: { storageClassName: "old" },
    status: { phase: "Pending" },
  });
  claim.metadata.annotations = { "volume.kubernetes.io/storage-provisioner": "ebs.csi.aws.com" };
  const lessons = taught(
    snapshotOf([storageClass("old"), driver("other")], OLD),
    snapshotOf([storageClass("old"), driver("other"), claim], NEW),
  );
  expect(subjects(ask([storageClass("gp2"), driver("other")], lessons))).toEqual([
    "StorageClass null/gp2",
  ]);
  expect(ask([storageClass("gp2"), driver("ebs.csi.aws.com")], lessons).findings).toEqual([]);
});

test("the same condition is found in other software", () => {
  const label = "node-role.kubernetes.io/master";
  const peer = (kind) =>
    object("example.com/v1", kind, "a", { spec: { nodeSelector: { [label]: "" } } });
  const lessons = taught(
    snapshotOf([peer("Peer"), node("a", { labels: { [label]: "" } })], {
      ...OLD,
      capturedAt: ago("1h"),
    }),
    snapshotOf([peer("Peer"), node("a", NEW)], NEW),
  );
  expect(subjects(ask(peer("Backup"), lessons))).toEqual(["Backup null/a"]);
  expect(ask(object("example.com/v1", "Peer", "a"), lessons).findings).toEqual([]);
});

describe("no evidence is never safe", () => {
  const snapshot = snapshotOf(app("kube-system/dns"), OLD);
  const verdictWith = (experience) =>
    forecast(snapshot, parseStep("1.34"), {
      lessons: [],
      trials,
      tried: [{ key: "dns", version: "1.0" }],
      ...experience,
    });

  test.each([
    ["no other cluster has been upgraded to 1.34", { trials: [] }],
    ["has a certain verdict yet", { trials: [{ ...trials[0], state: "open" }] }],
    ["1 add-on has run on 1.34 nowhere in the fleet (dns)", { tried: [] }],
  ])("%s", (words, experience) => {
    expect(verdictWith(experience)).toMatchObject({
      verdict: "inconclusive",
      summary: expect.stringContaining(words),
    });
  });

  test("and a step that went well with the same add-ons is", () => {
    expect(verdictWith({}).verdict).toBe("ready");
  });
});

test.each([
  ["v1.33.1", "v1.33.5", "v1.33.2", "1.33", true],
  ["v1.33.1", "v1.33.5", "v1.33.5-eks-1", "1.33", false],
  ["v1.33.1", "v1.33.5", "v1.33.2", "1.34", false],
  ["v1.17.5", "v1.20.3", "v1.18.8", "1.19", true],
  ["v1.34.3", "v1.33.4", "v1.33.4", "1.34", false],
])("a move from %s to %s concerns %s going to %s: %s", (from, to, current, target, expected) => {
  expect(
    covers(
      parseStep(target),
      { id: "control-plane", type: "control-plane", name: "Kubernetes", from, to },
      current,
    ),
  ).toBe(expected);
});

test("a step that changes only a vendor's build is forecast, and no other build proves it", () => {
  const at = (build) => ({ image: `example.com/cni:v1.19.0-eksbuild.${build}` });
  const lessons = taught(
    snapshotOf(app("kube-system/cni", at(4)), OLD),
    snapshotOf(crashedApp("kube-system/cni", "1h", at(10)), OLD),
  );
  const verdictAt = (target) =>
    ask(app("kube-system/cni", at(4)), lessons, `v1.19.0-eksbuild.${target}`, "cni").verdict;
  expect([verdictAt(10), verdictAt(9)]).toEqual(["blocked", "ready"]);
  const move = { type: "software", name: "cni", from: "v1.18.0", to: "v1.19.0-eksbuild.4" };
  const isReached = (target) => reaches(parseStep(target, "cni"), move);
  expect(["v1.19.0-eksbuild.9", move.to, "1.19.0"].map(isReached)).toEqual([false, true, true]);
});

test("an incident of hundreds of objects is forecast for hundreds, without comparing all pairs", () => {
  function workFor(length) {
    const sites = (status) =>
      Array.from({ length }, (_, index) =>
        object("acme.io/v1", "Site", `team-${index}/site`, {
          status: { conditions: [{ type: "Ready", status, message: "cannot render" }] },
        }),
      );
    const lessons = taught(snapshotOf(sites("True"), OLD), snapshotOf(sites("False"), NEW));
    const snapshot = snapshotOf(sites("True"), OLD);
    const lookUp = vi.spyOn(viewOf(snapshot), "get");
    const experience = { lessons, trials, tried: [] };
    const { verdict, findings } = forecast(snapshot, parseStep("1.34"), experience);
    expect([verdict, findings.length]).toEqual(["blocked", 25]);
    return lookUp.mock.calls.length;
  }
  // Four times the objects would be sixteen times the pairs.
  expect(workFor(400)).toBeLessThan(6 * workFor(100));
});

test("each sibling of a shared cause warns the clusters that run its software", () => {
  const running = (pods) =>
    ["one", "two"].map((name) => workload(`ops/${name}`, { image: `example.com/${name}:1`, pods }));
  const [before, after] = [running(), running([podStatus.waiting("ErrImagePull", "no such host")])];
  expect(compare(before, after).incidents).toHaveLength(1);
  const lessons = taught(snapshotOf(before, OLD), snapshotOf(after, NEW));
  expect(subjects(ask(before[1], lessons))).toEqual(["Deployment ops/two"]);
});
