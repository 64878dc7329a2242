import pLimit from "p-limit";
import type { PrometheusConnection } from "@/lib/contracts/prometheus";
import type { Catalogue } from "@/lib/core/catalogue/model";
import { isDefined, orderBy } from "@/lib/core/collections";
import { InputError } from "@/lib/core/errors";
import { signalGap } from "@/lib/core/signals/coverage";
import {
  isUsageType,
  parseSubject,
  type SignalDefinition,
} from "@/lib/core/snapshot/signal-definition";
import { foldSignals, foldUsage, MAX_SERIES, type Answer } from "@/lib/core/signals/fold";
import { expandQuery, type Labels } from "@/lib/core/signals/promql";
import { EARLIER_DAYS, LASTING_STEPS } from "@/lib/core/signals/statistics";
import { Subjects } from "@/lib/core/signals/subjects";
import type { Gap, Signals, Snapshot } from "@/lib/core/snapshot/model";
import { gapsInOrder } from "@/lib/core/snapshot/order";
import { redactMessage } from "@/lib/core/snapshot/redact/json";
import { redactSignals } from "@/lib/core/snapshot/redact/signals";
import { DAY, formatDuration, HOUR, SECOND } from "@/lib/core/time";
import { TimeoutError } from "../live/failures";
import { deadline, type Session } from "../live/session";
import { PrometheusClient } from "./client";
import { readPace } from "./pace";
import { directTransport, proxiedTransport, type Transport } from "./transport";

const DEADLINE_MS = 45 * SECOND;
const MAX_SIGNALS = 80;
/** Each has up to three queries open. */
const SIGNALS_AT_ONCE = 2;
const EARLIER_STEPS = 13;

export interface SignalSource {
  connection: PrometheusConnection;
  catalogue: Catalogue;
  deadlineMs?: number;
}

/** Usage comes last, since its queries cost the most and the Metrics API can stand in for them. */
function definitionsOf({ catalogue, connection }: SignalSource): SignalDefinition[] {
  const own = connection.queries.map(
    ({ name, query, direction, subject, threshold, severity }): SignalDefinition => ({
      id: `own/${name.replaceAll(/\s/g, "-")}`,
      type: direction === "up" ? "rises" : "falls",
      what: name,
      query,
      threshold,
      severity,
      isOwn: true,
      names: [],
      subjects: [parseSubject(subject ?? "")].filter(isDefined),
    }),
  );
  const shipped = [...catalogue.products, ...catalogue.distributions].flatMap(
    ({ signals }) => signals,
  );
  return orderBy([...own, ...shipped], ({ type }) => [isUsageType(type)]);
}

async function ask(
  client: PrometheusClient,
  template: SignalDefinition,
  labels: Labels,
  pace: Omit<Signals, "read">,
  now: number,
): Promise<Answer> {
  const { type } = template;
  const query = expandQuery(template.query, labels, pace.stepSeconds);
  const definition = { ...template, query };
  const count = isUsageType(type) ? LASTING_STEPS : pace.scraped.length;
  const recent = await client.range(query, {
    end: now - pace.lagSeconds,
    step: pace.stepSeconds,
    count,
  });
  if (recent.length === 0 || type === "memory") return { definition, periods: [recent] };
  const overHour = isUsageType(type) ? LASTING_STEPS : EARLIER_STEPS;
  const earlier = EARLIER_DAYS.map((days) =>
    client.range(query, {
      end: now + (HOUR / 2 - days * DAY) / SECOND,
      step: HOUR / SECOND / (overHour - 1),
      count: overHour,
    }),
  );
  return { definition, periods: [recent, ...(await Promise.all(earlier))] };
}

async function measure(
  client: PrometheusClient,
  source: SignalSource,
  snapshot: Snapshot,
): Promise<Pick<Snapshot, "signals" | "usage" | "gaps">> {
  const { labels } = source.connection;
  const now = Date.parse(snapshot.capturedAt) / SECOND;
  const pace = await readPace(client, labels, now);
  const definitions = definitionsOf(source);
  const gaps: Gap[] = definitions
    .splice(MAX_SIGNALS)
    .map(({ id }) => signalGap(id, `a poll reads at most ${MAX_SIGNALS} signals`, "too-large"));
  const answered = await pLimit(SIGNALS_AT_ONCE).map(definitions, (definition) =>
    ask(client, definition, labels, pace, now).catch((error: unknown) => {
      gaps.push(signalGap(definition.id, client.explain(error)));
      return undefined;
    }),
  );
  const answers = answered.filter(isDefined);
  const subjects = new Subjects(snapshot);
  const read = foldSignals(subjects, answers, pace.scraped);
  for (const { id, cut } of read) {
    const detail = `only its ${MAX_SERIES} highest series are kept, and ${cut} were cut`;
    if (cut) gaps.push(signalGap(id, detail, "too-large"));
  }
  const usage = foldUsage(subjects, answers);
  const hasUsage = usage.some(({ memory }) => memory !== undefined);
  return { signals: redactSignals({ ...pace, read }), gaps, ...(hasUsage && { usage }) };
}

function transportTo(connection: PrometheusConnection, session?: Session): Transport {
  if (connection.url) return directTransport(connection.url, connection);
  if (connection.service && session) return proxiedTransport(connection.service, session);
  throw new InputError("A Service can be reached only with the credentials of its cluster.");
}

/** Adds the signals of the snapshot's time to it. Whatever cannot be read becomes a gap. */
export async function withSignals(
  snapshot: Snapshot,
  source: SignalSource,
  session?: Session,
): Promise<Snapshot> {
  const { connection, deadlineMs = DEADLINE_MS } = source;
  const { token, password, headers = {} } = connection.credentials ?? {};
  const secrets = [token, password, ...Object.values(headers)]
    .filter(isDefined)
    .filter(({ length }) => length >= 6);
  const late = new TimeoutError(
    `Prometheus did not answer in time (${formatDuration(deadlineMs)} at most)`,
  );
  const transport = transportTo(connection, session);
  const { signal, end } = deadline(deadlineMs, late, session?.lastSignal);
  const client = new PrometheusClient(transport, signal, secrets);
  const { gaps, ...measured } = await measure(client, source, snapshot).catch((error: unknown) => ({
    gaps: [signalGap("*", client.explain(error))],
  }));
  end();
  await transport.close();
  const masked = gaps.map((gap) => ({ ...gap, detail: redactMessage(gap.detail ?? "") }));
  return { ...snapshot, ...measured, gaps: gapsInOrder([...snapshot.gaps, ...masked]) };
}
