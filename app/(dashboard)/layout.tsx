import type { ReactNode } from "react";
import { Palette } from "@/components/palette/palette";
import { paths } from "@/components/paths";
import { Navigation } from "@/components/shell/navigation";
import { Shell } from "@/components/shell/shell";

// No loading.tsx goes beside this: it would send status 200 before a page finds that its subject is unknown.
export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Shell home={paths.fleet} navigation={<Navigation />} tools={<Palette />}>
      {children}
    </Shell>
  );
}
