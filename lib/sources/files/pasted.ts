import { CST, Lexer } from "yaml";
import { InputError } from "@/lib/core/errors";
import { ContentError } from "../streams";

// What editors, chats and web pages leave in a file. A parser would complain of some later line.

const STRAY = new Map([
  ["/", "a comment"],
  ["#", "a comment"],
  ["`", "a Markdown fence"],
  ["\u00a0", "a no-break space"],
]);

/** For a character outside JSON's strings. Undefined unless it is one of the usual strays. */
export function strayError(character: string, line: number): ContentError | undefined {
  const what = STRAY.get(character);
  if (!what) return undefined;
  const fix = character === "\u00a0" ? "replace each with a plain space" : "remove it";
  const why = what === "a comment" ? ", which JSON does not allow" : "";
  return new ContentError(`has ${what} at line ${line}${why}: ${fix}`);
}

const SUSPECT = /\u00a0|^(```|\/[/*])/m;
/** A no-break space matters where YAML needs a plain one: in indentation, and after `:` or `-`. */
const MISPLACED = /(?<=^ *|:|^ *-)\u00a0|^(?:```|\/[/*](?=\s))/m;

/** Gives YAML with line breaks that the parser knows, or names what is stray in it. */
export function tidyYaml(pasted: string, name?: string): string {
  const text = pasted.replace(/\r(?!\n)/g, "\n");
  const error = strayInYaml(text);
  if (error) throw name ? new InputError(`${name} ${error.message}.`) : error;
  return text;
}

/** Text in quotes and in blocks may hold anything. */
function strayInYaml(text: string): ContentError | undefined {
  if (!SUSPECT.test(text)) return undefined;
  let line = 1;
  let isInBlock = false;
  let isScalar = false;
  for (const lexeme of new Lexer().lex(text)) {
    const match = isScalar && !isInBlock ? MISPLACED.exec(lexeme) : null;
    const before = match && lexeme.slice(0, match.index).split("\n").length - 1;
    const error = match && strayError(match[0].charAt(0), line + (before ?? 0));
    if (error) return error;
    if (isScalar) isInBlock = false;
    else isInBlock ||= CST.tokenType(lexeme) === "block-scalar-header";
    isScalar = !isScalar && lexeme === CST.SCALAR;
    line += lexeme.split("\n").length - 1;
  }
  return undefined;
}
