import { expect, test } from "vitest";
import { standingOf } from "./standing";

test.each([
  [undefined, "done"],
  [{ upgraded: 0, total: 0 }, "inconclusive"],
])("a healthy upgrade with the nodes %j left is %s", (nodes, state) => {
  const attempt = {
    id: "1",
    lessonSets: [],
    teaching: { counted: [] },
    moves: [],
    outcome: { verdict: "healthy", nodes },
  };
  const step = { software: null, target: "1.34" };
  expect(standingOf({}, "v1.34.1", [attempt], step).state).toBe(state);
});
