import { createHash } from "node:crypto";

export type Database = "embedded" | "postgres";
export type Victim = "server" | "worker" | "database" | "server and database";

export const ACTIVITIES = ["migration", "upload", "poll", "pruning"] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** The kill comes `pauseMs` after the statements in `after`, and `statements` more, were sent. */
export interface Kill {
  activity: Activity;
  step: string;
  victim: Victim;
  after: string[];
  statements: number;
  pauseMs: number;
}

const statement = (verb: string, table: string): string => `${verb} ("public"\\.)?"?${table}\\b`;
const LOCK = "pg_advisory_xact_lock";
const LEASE = statement("INSERT INTO", "poll");
const CONTENT = statement("INSERT INTO", "blob");
const ROW = statement("INSERT INTO", "snapshot");
const THINNING = statement("DELETE FROM", "snapshot");
const COLLECTING = statement("DELETE FROM", "blob");

type Step = [name: string, after: string[], mostStatements: number, longestPauseMs?: number];

const storing = (start: string): Step[] => [
  ["writing content", [start, CONTENT], 1],
  ["publishing", [start, CONTENT, ROW], 3],
  ["committing", [start, CONTENT, ROW, "^COMMIT"], 0],
  ["following up", [start, CONTENT, ROW, "^COMMIT", ""], 7],
];

const STEPS: Record<Activity, Step[]> = {
  migration: [
    ["migrating", [LOCK, statement("INSERT INTO", "_prisma_migrations")], 1],
    ["committing", [LOCK, "^COMMIT"], 0],
  ],
  // It is the second upload that is hit, so that one has just been acknowledged.
  upload: storing(ROW),
  poll: [["reading", [LEASE, "^COMMIT"], 1, 400], ...storing(LEASE)],
  pruning: [
    ["thinning", [THINNING], 2],
    ["collecting", [THINNING, COLLECTING], 1],
  ],
};

function victimsOf(database: Database, activity: Activity): Victim[] {
  if (database === "embedded") return ["server", "database", "server and database"];
  return activity === "upload" ? ["server"] : ["server", "worker"];
}

/** The same seed gives the same kill. */
export function planKill(database: Database, activity: Activity, seed: number): Kill {
  const random = (what: string): number =>
    createHash("sha256").update(`${seed} ${what}`).digest().readUInt32BE() / 2 ** 32;
  const pick = <Item>(what: string, items: Item[]): Item =>
    items[Math.floor(random(what) * items.length)] as Item;
  const [step, after, mostStatements, longestPauseMs = 5] = pick("step", STEPS[activity]);
  return {
    activity,
    step,
    victim: pick("victim", victimsOf(database, activity)),
    after,
    statements: Math.floor(random("statements") * (mostStatements + 1)),
    pauseMs: random("pause") * longestPauseMs,
  };
}
