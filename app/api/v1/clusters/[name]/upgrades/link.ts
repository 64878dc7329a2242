import { paths } from "@/components/paths";
import type { LinkedUpgrade, Upgrade } from "@/lib/contracts/upgrades";

export function linked(origin: string, upgrade: Upgrade): LinkedUpgrade {
  return { ...upgrade, url: origin + paths.upgrade(upgrade) };
}
