// Fits a finding's remedy and commands to its cluster. It is applied when a finding is shown or sent,
// and never stored, so a context that is edited or a hub that is polled later shows at once.
import { confirm, mend, target, withContext } from "../finding/commands";
import {
  changeToRevert,
  describeDeployer,
  describePlace,
  describeSource,
  isSameDeployer,
  TOOL_NAMES,
  withMovedSources,
} from "../finding/deployed-by";
import type { Command, DeployedBy, Finding, Source } from "../finding/model";
import { isCommit, shortRevision } from "../repositories";
import { refKey } from "../snapshot/refs";
import { listOf } from "../text";
import { withHub, type HubApplication } from "./hub";
import { isOverallHealth } from "./triage";

/** What a server knows of a cluster beyond its snapshots. */
export interface Surroundings {
  /** The kubeconfig context that commands name. */
  context?: string;
  /** The Applications in other clusters that deploy to this one. */
  applications: readonly HubApplication[];
  /** By the key of an Application in this cluster, the cluster that has its incident. */
  incidentsIn?: ReadonlyMap<string, string>;
}

type Advisable = Pick<
  Finding,
  "subject" | "owner" | "deployedBy" | "blame" | "remedy" | "commands" | "rule" | "key"
>;

const ROLLS_BACK = /^(kubectl rollout undo|helm rollback) /;
/** Removing a finalizer changes nothing that Git holds. */
const CHANGES_BY_HAND = /^kubectl (rollout undo|edit|scale|patch(?!.*finalizers)) /;

function isReconciled(deployer: DeployedBy | undefined): deployer is DeployedBy {
  return deployer !== undefined && deployer.tool !== "helm";
}

/** The commit is what to revert, even where it did no more than raise a chart's version. */
function sourcesToRevert({ sources }: DeployedBy): Source[] {
  const commits = sources.filter(({ from, to }) => isCommit(from) && isCommit(to));
  return commits.length > 0 ? commits : sources;
}

/** How to undo a change that Argo CD or Flux deployed. Undefined where no revision is known to have moved. */
export function revertAdvice(deployedBy: DeployedBy | undefined): string | undefined {
  const change = withMovedSources(deployedBy);
  if (!isReconciled(change)) return undefined;
  const sources = sourcesToRevert(change);
  const steps = sources.every(({ to }) => isCommit(to))
    ? `Revert the commit that made this change: ${listOf(sources.map(describeSource))}`
    : `Go back in Git to ${listOf(sources.map((each) => `${shortRevision(each.from ?? "")} of ${describePlace(each)}`))}`;
  return `${steps}. ${describeDeployer(change)} would undo a rollback by hand at its next sync.`;
}

/** Whether a finding's remedy is to undo a release, in Git or with a command. */
export function advisesRollback(finding: Pick<Finding, "blame" | "commands">): boolean {
  return (
    isReconciled(changeToRevert(finding)) ||
    finding.commands.some(({ command }) => ROLLS_BACK.test(command))
  );
}

/** Where to make any other change. */
export function editAdvice(deployer: DeployedBy | undefined): string | undefined {
  if (!isReconciled(deployer)) return undefined;
  const inGit = deployer.sources.filter(({ chart }) => !chart);
  const where = inGit.length > 0 ? listOf(inGit.map(describePlace)) : "Git";
  return `Make any change in ${where}: ${describeDeployer(deployer)} would undo one by hand at its next sync.`;
}

function revertCommands(change: DeployedBy | undefined, warning?: string): Command[] {
  if (!isReconciled(change)) return [];
  const logs = change.sources.flatMap(({ repository, from, to }) =>
    isCommit(from) && isCommit(to)
      ? confirm(
          `List the commits, in a clone of ${describePlace({ repository })}`,
          ...["git", "log", "--stat", `${from}..${to}`],
        )
      : [],
  );
  const revert = mend("Revert the one that made the change, and push", "git", "revert", "COMMIT");
  return logs.length > 0 ? [...logs, { ...revert, warning }] : [];
}

/** The deployer that would undo a command, among those of the objects that the finding names. */
function undoerOf({ command }: Command, finding: Advisable): DeployedBy | undefined {
  if (command.startsWith("helm rollback ")) return [finding.deployedBy].find(isReconciled);
  if (!CHANGES_BY_HAND.test(command)) return undefined;
  return [finding, ...finding.blame]
    .filter(({ subject }) => subject && `${command} `.includes(` ${target(subject).join(" ")} `))
    .map(({ deployedBy }) => deployedBy)
    .find(isReconciled);
}

function withGitOps<Item extends Advisable>(finding: Item): Item {
  const change = changeToRevert(finding);
  const undoers = finding.commands.map((command) => undoerOf(command, finding));
  const commands = finding.commands.flatMap((command, index) => {
    const undoer = undoers[index];
    if (!undoer) return [command];
    // A stopgap stays, since the fault that it lifts may keep the deployer itself from syncing.
    if (!command.warning || !command.command.startsWith("kubectl patch ")) return [];
    const warning = `${command.warning} ${TOOL_NAMES[undoer.tool]} undoes it at its next sync.`;
    return [{ ...command, warning }];
  });
  const revert = revertAdvice(change);
  const edit = revert ? undefined : editAdvice(undoers.find(Boolean));
  // Reverting the commit puts data at the same risk as the rollback that it replaces.
  const rollback = finding.commands.find(({ command }) => ROLLS_BACK.test(command));
  const { deployedBy: own } = finding;
  return {
    ...finding,
    ...(own && change && isSameDeployer(own, change) && { deployedBy: change }),
    remedy: [revert, finding.remedy, edit].filter(Boolean).join(" "),
    commands: [...commands, ...revertCommands(change, rollback?.warning)],
  };
}

/** A finding that `withHub` has completed, with the remedy and commands for its cluster. */
export function withRemedy<Item extends Advisable>(
  stored: Item,
  { context, incidentsIn }: Omit<Surroundings, "applications">,
): Item {
  const finding = withGitOps(stored);
  const cluster = isOverallHealth(finding) && incidentsIn?.get(refKey(finding.subject));
  const remedy = cluster
    ? `Start with the incident in ${cluster}, the cluster that it deploys to.`
    : finding.remedy;
  if (context === undefined) return { ...finding, remedy };
  return {
    ...finding,
    remedy: remedy.replace(
      /`((?:kubectl|helm) [^`]+)`/g,
      (_, cited: string) => `\`${withContext(cited, context)}\``,
    ),
    commands: finding.commands.map((each) => ({
      ...each,
      command: withContext(each.command, context),
    })),
  };
}

/** `at` is the time of the snapshot that shows the finding. */
export function advised<Item extends Advisable>(
  finding: Item,
  at: string,
  surroundings: Surroundings = { applications: [] },
): Item {
  return withRemedy(withHub(finding, surroundings.applications, at), surroundings);
}

/** Anything that holds findings, with each of them advised. */
export function withAdvice<Holder extends { findings: Advisable[] }>(
  holder: Holder,
  at: string,
  surroundings?: Surroundings,
): Holder {
  return { ...holder, findings: holder.findings.map((each) => advised(each, at, surroundings)) };
}
