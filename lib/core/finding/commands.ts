import type { Json } from "../json";
import type { Command } from "./model";
import { HELM_RELEASE, isCustomKind } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { isKind, type GroupKind } from "../snapshot/refs";

export const PURPOSE_LABELS: Record<Command["purpose"], string> = {
  confirm: "To confirm",
  mend: "To fix",
};

/** One word for a POSIX shell, whatever it holds. */
export function shellQuote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return `'${word.replace(/\p{Cc}/gu, " ").replaceAll("'", `'\\''`)}'`;
}

/** The first of `words` is the program, with any fixed words that follow it: `"kubectl get pods"`. */
export function confirm(description: string, ...[program = "", ...words]: string[]): Command {
  const command = [...program.split(" "), ...words].map(shellQuote).join(" ");
  return { purpose: "confirm", description, command };
}

export function mend(description: string, ...words: string[]): Command {
  return { ...confirm(description, ...words), purpose: "mend" };
}

/** Adds a warning to a command that destroys data or removes a safeguard. */
export function risky(command: Command, warning: string): Command {
  return { ...command, warning };
}

/** A kind as kubectl takes it. Custom kinds need their group, since names repeat. */
function resourceName(kind: GroupKind): string {
  return isCustomKind(kind) ? `${kind.kind.toLowerCase()}.${kind.group}` : kind.kind.toLowerCase();
}

export function inNamespace(namespace: string | null): string[] {
  return namespace === null ? [] : ["-n", namespace];
}

/** Written as `kind/name`, so that no name can be taken for a flag. */
export function target(ref: ObjectRef): string[] {
  return [`${resourceName(ref)}/${ref.name}`, ...inNamespace(ref.namespace)];
}

/** The words of a Helm command on a release. After `--` its name cannot be taken for a flag. */
export function helm(subcommand: string, { namespace, name }: ObjectRef): string[] {
  return ["helm", ...subcommand.split(" "), ...inNamespace(namespace), "--", name];
}

/** The words of a kubectl command on one object. */
export function kubectl(subcommand: string, ref: ObjectRef, ...flags: string[]): string[] {
  return ["kubectl", ...subcommand.split(" "), ...target(ref), ...flags];
}

export function describe(
  ref: ObjectRef,
  description = `See the state and events of the ${ref.kind}`,
): Command {
  return isKind(ref, HELM_RELEASE)
    ? confirm("See the release's revisions", ...helm("history", ref))
    : confirm(description, ...kubectl("describe", ref));
}

export function showYaml(description: string, ref: ObjectRef, ...flags: string[]): Command {
  return confirm(description, ...kubectl("get", ref, ...flags, "-o", "yaml"));
}

export function tailLog(description: string, ref: ObjectRef, ...flags: string[]): Command {
  return confirm(description, ...kubectl("logs", ref, ...flags, "--tail=200"));
}

export function list(
  description: string,
  kind: GroupKind,
  namespace: string | null,
  ...flags: string[]
): Command {
  const words = ["kubectl", "get", resourceName(kind), ...inNamespace(namespace), ...flags];
  return confirm(description, ...words);
}

export function edit(description: string, ref: ObjectRef): Command {
  return mend(description, ...kubectl("edit", ref));
}

/** A list is a JSON patch, and an object a merge patch. */
export function patch(
  description: string,
  ref: ObjectRef,
  body: Json,
  ...flags: string[]
): Command {
  const type = Array.isArray(body) ? "json" : "merge";
  const words = kubectl("patch", ref, ...flags, `--type=${type}`, "-p", JSON.stringify(body));
  return mend(description, ...words);
}

export function remove(description: string, ref: ObjectRef, warning: string): Command {
  return risky(mend(description, ...kubectl("delete", ref)), warning);
}

const CONTEXT_FLAGS = new Map([
  ["kubectl", "--context"],
  ["helm", "--kube-context"],
]);
/** A word as `shellQuote` writes it. */
const SHELL_WORD = /(?:'[^']*'|\\'|[^\s'])+/g;

/** The command line with a kubeconfig context for each of its programs that reaches a cluster. */
export function withContext(commandLine: string, context: string): string {
  const written: string[] = [];
  let flag: string | undefined;
  for (const word of ["|", ...(commandLine.match(SHELL_WORD) ?? []), "|"]) {
    // After `--` the flag would be taken for an argument.
    if (flag && (word === "--" || word === "|")) {
      written.push(flag, shellQuote(context));
      flag = undefined;
    }
    if (written.at(-1) === "|") flag = CONTEXT_FLAGS.get(word);
    written.push(word);
  }
  return written.slice(1, -1).join(" ");
}
