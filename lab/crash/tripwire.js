// Loaded into Shakedown with --import. It watches the statements that go to the database, and at
// the one that its order names has the process, or its database's, killed with SIGKILL. A kill
// from outside, after a random time, would mostly find an idle server.
import { Buffer } from "node:buffer";
import { subscribe } from "node:diagnostics_channel";
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { isMainThread } from "node:worker_threads";

if (isMainThread) arm(JSON.parse(process.env.TRIPWIRE));

function arm({ after, statements, pauseMs, victim }) {
  // The embedded database's process is not to load this too.
  delete process.env.NODE_OPTIONS;
  let database;
  subscribe("child_process", (message) => (database = message.process));

  const awaited = [...after, ...Array(statements).fill("")].map((text) => new RegExp(text));
  const { write } = Socket.prototype;
  Socket.prototype.write = function (data, ...rest) {
    if (isStatement(data) && awaited[0]?.test(data.toString("latin1", 5))) {
      awaited.shift();
      // By then the statement's other messages are sent too.
      if (awaited.length === 0) process.nextTick(trip);
    }
    return write.call(this, data, ...rest);
  };

  function trip() {
    // This thread stands still, while the database and the other threads go on.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    writeSync(process.stderr.fd, "TRIPPED\n");
    if (victim.includes("database")) process.kill(database.pid, "SIGKILL");
    if (victim !== "database") process.kill(process.pid, "SIGKILL");
  }
}

/** A Query or a Parse message of PostgreSQL's protocol. */
function isStatement(data) {
  return Buffer.isBuffer(data) && /^[QP]\0/.test(data.toString("latin1", 0, 2));
}
