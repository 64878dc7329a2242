import type { Metadata } from "next";
import type { ReactNode } from "react";
import { pack } from "@/components/packed";
import { UpgradeFindingPage } from "@/components/upgrades/upgrade-pages";
import { loadUpgrade, type UpgradePageProps } from "../../load";

type Props = UpgradePageProps<{ finding: string }>;

export async function generateMetadata(props: Props): Promise<Metadata> {
  const [{ finding }, { view }] = await Promise.all([props.params, loadUpgrade(props)]);
  const findings = [...view.report.findings, ...view.past.findings];
  return { title: findings.find(({ id }) => id === finding)?.title ?? view.upgrade.title };
}

export default async function Page(props: Props): Promise<ReactNode> {
  const { view, step } = await loadUpgrade(props);
  return <UpgradeFindingPage view={pack(view)} step={step} id={(await props.params).finding} />;
}
