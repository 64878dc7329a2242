import { uniqueBy } from "../collections";
import type { JsonObject } from "../json";
import { CHECKS } from "../preflight/preflight";
import type { ObjectRef } from "../snapshot/model";
import { describeRef } from "../snapshot/refs";
import type { Place, Review, SharedRisk } from "./model";
import { caveatsIn, describeClusters, doubtsIn, remarkLine } from "./outline";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
/** GitHub shows no more of one run. */
const MAX_RESULTS = 5000;
const INCONCLUSIVE = "inconclusive";

export interface Places {
  /** Undefined for an object that the manifests do not hold. */
  of(ref: ObjectRef): Place | undefined;
  /** GitHub refuses a result without a file, so what is about no manifest points here. */
  fallback: Place;
}

/** SARIF reads square brackets as links, and braces as placeholders. */
function message(...lines: string[]): JsonObject {
  return {
    text: lines
      .join("\n")
      .replace(/[[\]\\]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function physicalLocation(place: Place | undefined): JsonObject | undefined {
  if (!place) return undefined;
  const { file, line } = place;
  const path = file.split("/").map(encodeURIComponent).join("/");
  const uri = path.startsWith("/") ? `file://${path}` : path;
  return { artifactLocation: { uri }, region: { startLine: line } };
}

function levelOf({ blocks, severity, setAside }: SharedRisk): string {
  if (blocks) return "error";
  return severity === "info" || setAside ? "note" : "warning";
}

function resultOf(review: Review, places: Places | undefined, risk: SharedRisk): JsonObject {
  const { id, rule, title, subject, clusters, evidence, remedy } = risk;
  return {
    ruleId: rule,
    level: levelOf(risk),
    message: message(
      `${title}. In ${describeClusters(review, clusters)}.`,
      ...evidence.map(({ text }) => text),
      `Fix: ${remedy}`,
    ),
    locations: [
      {
        physicalLocation: physicalLocation(places?.of(subject) ?? places?.fallback),
        logicalLocations: [{ fullyQualifiedName: describeRef(subject), kind: "resource" }],
      },
    ],
    partialFingerprints: { "shakedownRisk/v1": id },
    properties: { clusters },
  };
}

function ruleOf(id: string): JsonObject {
  const check = CHECKS.find((each) => each.id === id);
  const otherwise =
    id === INCONCLUSIVE
      ? "A cluster could not be judged for certain."
      : "The same step broke this in another cluster.";
  return {
    id,
    shortDescription: message(check?.detects ?? otherwise),
    ...(check && { help: message(check.remedy) }),
  };
}

/** SARIF 2.1.0. A doubt is a result too, since a log without results looks like a pass. */
export function reviewToSarif(review: Review, places?: Places): JsonObject {
  const doubts = doubtsIn(review).map((doubt) => ({
    ruleId: INCONCLUSIVE,
    level: "warning",
    message: message(`${doubt.text} In ${describeClusters(review, doubt.clusters)}.`),
    locations: [{ physicalLocation: physicalLocation(places?.fallback) }],
  }));
  const risks = review.findings.slice(0, Math.max(MAX_RESULTS - doubts.length, 0));
  const ids = [...risks.map(({ rule }) => rule), ...doubts.map(({ ruleId }) => ruleId)];
  const notes = caveatsIn(review).map((caveat) => ({
    level: "note",
    message: message(remarkLine(review, caveat)),
  }));
  const run = {
    tool: { driver: { name: "Shakedown", rules: uniqueBy(ids, (id) => id).map(ruleOf) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notes }],
    results: [...risks.map((risk) => resultOf(review, places, risk)), ...doubts],
    properties: { verdict: review.verdict, summary: review.summary },
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}
