import { diffArrays } from "diff";

/** Beyond these limits a diff is too slow to be useful, so everything is marked as changed. */
const MOST_LINE_EDITS = 2000;
const MOST_WORD_EDITS = 40;

interface Piece {
  text: string;
  changed: boolean;
}

export interface Line {
  type: "same" | "removed" | "added";
  /** Its number on each side that has it. */
  before?: number;
  after?: number;
  pieces: Piece[];
}

export function textOf(line: Line): string {
  return line.pieces.map((piece) => piece.text).join("");
}

function split(text: string | null): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

/** A version such as `1.2.0` is one word, or its digits would be matched across places. */
function wordsOf(line: Line): string[] {
  return textOf(line).match(/[\w.]+|\s+|./gsu) ?? [];
}

function markWords(removed: Line, added: Line): void {
  const runs =
    diffArrays(wordsOf(removed), wordsOf(added), { maxEditLength: MOST_WORD_EDITS }) ?? [];
  const without = (side: "added" | "removed"): Piece[] =>
    runs
      .filter((run) => !run[side])
      .map((run) => ({ text: run.value.join(""), changed: run.added || run.removed }));
  const kept = without("added");
  if (!kept.some(({ text, changed }) => !changed && /\w/.test(text))) return;
  removed.pieces = kept;
  added.pieces = without("removed");
}

/** Rows of a split view: each removed line beside the added line that took its place. */
export function pairLines(lines: readonly Line[]): { left?: Line; right?: Line }[] {
  const rows: { left?: Line; right?: Line }[] = [];
  let unpaired = 0;
  for (const line of lines) {
    const waiting = rows[unpaired];
    if (line.type === "removed") {
      rows.push({ left: line });
    } else if (line.type === "added" && waiting) {
      waiting.right = line;
      unpaired++;
    } else {
      unpaired = rows.push({ left: line.type === "same" ? line : undefined, right: line });
    }
  }
  return rows;
}

export function diffDocuments(before: string | null, after: string | null): Line[] {
  const [left, right] = [split(before), split(after)];
  const runs = diffArrays(left, right, { maxEditLength: MOST_LINE_EDITS }) ?? [
    { value: left, removed: true, added: false },
    { value: right, removed: false, added: true },
  ];
  const lines: Line[] = [];
  const numbers = { before: 0, after: 0 };
  for (const { value, added, removed } of runs) {
    for (const text of value) {
      lines.push({
        type: added ? "added" : removed ? "removed" : "same",
        before: added ? undefined : ++numbers.before,
        after: removed ? undefined : ++numbers.after,
        pieces: [{ text, changed: false }],
      });
    }
  }
  for (const row of pairLines(lines)) {
    if (row.left && row.right && row.left !== row.right) markWords(row.left, row.right);
  }
  return lines;
}

/** `L12` is line 12 of the earlier side, and `R12` of the later. */
export function hasAnchor(line: Line, anchor: string | null): boolean {
  return anchor === `L${line.before}` || anchor === `R${line.after}`;
}
