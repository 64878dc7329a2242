// The scripts that use this run before anything is installed, so they import only Node.js itself.
import { Buffer } from "node:buffer";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function say(text) {
  console.error(`shakedown: ${text}`);
}

/** Runs a command in the project's folder, and ends this process if it fails. */
export function run(what, [program, ...args], env = {}) {
  say(`${what}…`);
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    // Standard output is kept for the logs of `npm start`.
    stdio: ["inherit", process.stderr, "inherit"],
  });
  if (status === 0) return;
  say(`${what} failed${error ? `: ${error.message}` : "; the lines above say why"}.`);
  process.exit(1);
}

/** Runs commands side by side, and prints each one's output in a piece. It fails if any does. */
export async function runTogether(commands) {
  const runs = Object.entries(commands).map(async ([what, [program, ...args]], index) => {
    say(`${what}…`);
    // The first is shown as it goes, so that a long wait is not silent.
    const output = index === 0 ? process.stderr : "pipe";
    const child = spawn(program, args, { cwd: root, stdio: ["ignore", output, output] });
    const chunks = [];
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (chunk) => chunks.push(chunk));
    const [status] = await once(child, "close");
    return { what, status, chunks };
  });
  const ended = await Promise.all(runs);
  for (const { chunks } of ended) process.stderr.write(Buffer.concat(chunks));
  const failed = ended.filter(({ status }) => status !== 0);
  for (const { what } of failed) say(`${what} failed; the lines above say why.`);
  if (failed.length === 0) return;
  await new Promise((flushed) => process.stderr.write("", flushed));
  process.exit(1);
}

export function checkNodeVersion() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  say(`Node.js 20.19 or later is needed, and this is ${process.versions.node}.`);
  process.exit(2);
}
