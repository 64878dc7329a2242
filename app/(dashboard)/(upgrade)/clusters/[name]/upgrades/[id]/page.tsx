import type { Metadata } from "next";
import type { ReactNode } from "react";
import { pack } from "@/components/packed";
import { UpgradePage } from "@/components/upgrades/upgrade-pages";
import { loadUpgrade, type UpgradePageProps } from "./load";

export async function generateMetadata(props: UpgradePageProps): Promise<Metadata> {
  const { upgrade, report } = (await loadUpgrade(props)).view;
  return { title: `${upgrade.cluster}: ${upgrade.title}`, description: report.summary };
}

export default async function Page(props: UpgradePageProps): Promise<ReactNode> {
  const { view, step } = await loadUpgrade(props);
  return <UpgradePage view={pack(view)} step={step} />;
}
