import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound } from "@/app/load";
import { upgradeParamsSchema } from "@/lib/contracts/upgrades";
import { runtime } from "@/lib/services/access/guarded-runtime";
import { requireUpgrade } from "@/lib/services/history/read";

/** The status is sent with the skeleton in `loading.tsx`, so an unknown upgrade has to be found out above it. */
export default async function UpgradeLayout(props: {
  params: Promise<unknown>;
  children: ReactNode;
}): Promise<ReactNode> {
  const { name, id } = upgradeParamsSchema.safeParse(await props.params).data ?? notFound();
  await orNotFound(requireUpgrade(runtime(), name, id));
  return props.children;
}
