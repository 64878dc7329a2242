import { Command } from "commander";
import { inert } from "@/lib/core/inert";
import { capitalise } from "@/lib/core/text";
import { version } from "@/package.json";
import { addBackupCommand, addRestoreCommand } from "./commands/backup";
import { addCompareCommand } from "./commands/compare";
import { addGateCommand } from "./commands/gate";
import { addPreflightCommand } from "./commands/preflight";
import { addRbacCommand } from "./commands/rbac";
import { addServeCommand, addWorkerCommand } from "./commands/serve";
import { addSnapshotCommand } from "./commands/snapshot";

/**
 * Each adds itself with `program.command()`, which inherits the settings below, and imports what
 * is heavy inside its action, so that no command pays for another's libraries.
 */
const COMMANDS: ((program: Command) => void)[] = [
  addServeCommand,
  addWorkerCommand,
  addSnapshotCommand,
  addCompareCommand,
  addPreflightCommand,
  addGateCommand,
  addRbacCommand,
  addBackupCommand,
  addRestoreCommand,
];

export function createProgram(): Command {
  const program = new Command("shakedown")
    .description("Shows what a Kubernetes upgrade broke, and why.")
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) =>
        write(`shakedown: ${capitalise(inert(text.trim().replace(/^error: /, "")))}\n`),
    });
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
