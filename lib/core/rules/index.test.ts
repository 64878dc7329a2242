import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { CHECKS } from "../preflight/preflight";
import { parseCase } from "../testing/case-files";
import { assertCase } from "../testing/rule-tester";
import { snapshotOf } from "../testing/snapshots";
import { blindRules, RULES } from ".";

const ALL = [...RULES, ...CHECKS];
const CASES = "lib/core/rules/cases";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
const read = (file) => readFileSync(file, "utf8");
const sources = [...filesIn("lib/core/rules"), ...filesIn("lib/core/preflight/checks")];
const caseFiles = filesIn(CASES).map((file) => relative(CASES, file));

test("each rule and check has a file of its name, and a place in a list", () => {
  const defining = sources.filter((file) =>
    /^export const \w+ = define(Rule|ChangeRule|Check)\(/m.test(read(file)),
  );
  expect(defining.map((file) => basename(file, ".ts")).sort()).toEqual(
    ALL.map(({ id }) => id).sort(),
  );
});

test.each(["valid", "invalid"])("each rule and check has a case that is %s", (outcome) => {
  const hasCase = ({ id }) =>
    caseFiles.some((file) => file.startsWith(`${id}/${outcome}-`)) ||
    sources.some(
      (file) => basename(file) === `${id}.test.ts` && read(file).includes(` ${outcome}: {`),
    );
  expect(ALL.filter((rule) => !hasCase(rule)).map(({ id }) => id)).toEqual([]);
});

test.each(caseFiles.map((file) => [file]))("%s", (file) => {
  expect(file).toMatch(/^[\w-]+\/(valid|invalid)-[\w.-]+\.yaml$/);
  const rule = ALL.find(({ id }) => id === dirname(file));
  if (!rule) throw new Error(`No rule or check in the lists has the id ${dirname(file)}.`);
  const given = parseCase(read(join(CASES, file)), rule.type === "preflight");
  assertCase(rule, file.includes("/valid-") ? "valid" : "invalid", given);
});

test.each(ALL)(
  "$id says what it detects, what it cannot see and what to do",
  ({ detects, limits, remedy }) => {
    for (const text of [detects, limits, remedy]) expect(text).toMatch(/^\S.{15,}\.$/s);
  },
);

test("a gap makes the rules that need it blind", () => {
  expect(blindRules(snapshotOf([], { gaps: ["secrets"] }))).toContainEqual({
    rule: "tls-secret-missing",
    missing: ["secrets"],
  });
});

test("a gap also lists the rules that only some findings need it for", () => {
  expect(blindRules(snapshotOf([], { gaps: ["ingressclasses"] }))).toContainEqual({
    rule: "ingress-class-missing",
    missing: ["ingressClasses"],
  });
});
