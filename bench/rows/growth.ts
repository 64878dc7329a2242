import { execute } from "@/lab/postgres";
import { storageSchema } from "@/lib/contracts/storage";
import { startReplay } from "../cluster/replay";
import { scaled, STANDARD } from "../cluster/shape";
import { amount, type Row } from "../figure";
import { nextPoll, startServer } from "../server";

const POLLS = 200;

/** Whole polls of a replayed cluster of 500 pods, with their log samples, records and jobs. */
export const growth: Row = async function* (bench) {
  const replay = bench.parts.add(await startReplay(scaled(STANDARD, 1 / 20)));
  const { app, databaseUrl } = await startServer(bench);
  // Autovacuum looks in between real polls, and these come one a second.
  await execute(databaseUrl, "ALTER SYSTEM SET autovacuum_naptime = '1s'");
  await execute(databaseUrl, "SELECT pg_reload_conf()");
  const kilobytes = async (): Promise<number> =>
    storageSchema.parse(await app.api("GET", "/storage")).bytes / 1000;

  const empty = await kilobytes();
  await app.api("POST", "/clusters", { name: "bench", kubeconfig: replay.kubeconfig() });
  let poll = await nextPoll(app, "bench");
  const first = await kilobytes();
  for (let count = 0; count < POLLS; count++) {
    // "Poll now" would add an entry to the audit log.
    await execute(databaseUrl, "UPDATE cluster SET next_poll_at = now()");
    poll = await nextPoll(app, "bench", poll);
  }
  yield {
    what: "database growth, a poll of an unchanged cluster",
    value: ((await kilobytes()) - first) / POLLS,
    unit: "kB",
    baseline: `its first poll: ${amount(first - empty, "kB")}`,
    target: 5,
  };
};
