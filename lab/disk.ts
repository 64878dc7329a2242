import { execFileSync } from "node:child_process";
import { chown, readFile, statfs } from "node:fs/promises";
import { join } from "node:path";
import { Parts, scratchFolder, startDaemon, type Stoppable } from "./processes";

const MOUNT_AND_WAIT = `
  mkdir disk && mount -t tmpfs -o size="$1"m none disk && echo $$ >pid && exec sleep infinity`;

export interface Disk extends Stoppable {
  /** Where it is for a program that was started through `wrapper`. */
  mountPoint: string;
  wrapper: string[];
  /** Where it is for any other. */
  path: string;
  /** Takes all its room but so many bytes. */
  fill(spare?: number): Promise<void>;
  /** Gives that room back. */
  free(): Promise<void>;
}

/** A small file system in a mount namespace of its own. See `canRunPods` for where that works. */
export function startDisk(mebibytes: number, user?: { uid: number; gid: number }): Promise<Disk> {
  const parts = new Parts();
  return parts.stopOnFailure(async () => {
    const folder = parts.add(await scratchFolder("disk")).path;
    if (user) await chown(folder, user.uid, user.gid);
    const readPid = async (): Promise<string> => `${await readFile(join(folder, "pid"))}`.trim();
    parts.add(
      await startDaemon({
        ...user,
        program: "unshare",
        args: ["--map-root-user", "--mount", "sh", "-c", MOUNT_AND_WAIT, "sh", String(mebibytes)],
        folder,
        isReady: async () => (await readPid()) !== "",
      }),
    );

    const pid = await readPid();
    const mountPoint = join(folder, "disk");
    const path = join("/proc", pid, "root", mountPoint);
    const filler = join(path, "filler");
    // It belongs to the disk's user, since the namespace knows no other.
    const asUser = (command: string, ...args: string[]): void =>
      void execFileSync(command, args, user);
    const free = async (): Promise<void> => asUser("rm", "-f", filler);
    return {
      mountPoint,
      wrapper: ["nsenter", `--target=${pid}`, "--user", "--mount", "--preserve-credentials"],
      path,
      async fill(spare = 0) {
        await free();
        const { bavail, bsize } = await statfs(path);
        asUser("fallocate", `--length=${bavail * bsize - spare}`, filler);
      },
      free,
      stop: () => parts.stop(),
    };
  });
}
