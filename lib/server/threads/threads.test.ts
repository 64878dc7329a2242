import { expect, test } from "vitest";
import { chooseThread, threadEnvironment } from "./threads";

test("threads, and so credential plugins, get none of Shakedown's own secrets", () => {
  const others = { PATH: "/bin", AWS_SECRET_ACCESS_KEY: "theirs", KUBECONFIG: "/etc/kubeconfig" };
  const secrets = [
    "DATABASE_URL",
    "PGPASSWORD",
    "POSTGRES_PASSWORD",
    "SHAKEDOWN_ENCRYPTION_KEY",
    "SHAKEDOWN_PREVIOUS_ENCRYPTION_KEY",
    "SHAKEDOWN_ADMIN_PASSWORD",
    "SHAKEDOWN_OIDC_CLIENT_SECRET",
    "SHAKEDOWN_TOKEN",
  ].map((name) => [name, "ours"]);
  expect(threadEnvironment({ ...others, ...Object.fromEntries(secrets) })).toEqual(others);
});

const light = (thread) => ({ thread, isLight: true });

test.each([
  ["light jobs share a thread on one spare core", [light("a"), light("a")], 1, true, "a"],
  ["light jobs spread over the spare cores", [light("a")], 2, true, "b"],
  ["a light job avoids a heavy one", [{ thread: "a" }, light("b"), light("b")], 1, true, "b"],
  ["a heavy job takes the least busy thread", [light("a")], 1, false, "b"],
  [
    "a light job takes the least busy thread if all have heavy ones",
    [{ thread: "a" }, { thread: "a" }, { thread: "b" }],
    1,
    true,
    "b",
  ],
])("%s", (_, jobs, cores, isLight, expected) => {
  expect(chooseThread(["a", "b"], jobs, cores, isLight)).toBe(expected);
});
