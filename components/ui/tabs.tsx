"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { useQueryState } from "nuqs";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Count } from "./badge";

// Tabs wrap on a phone, since one that is scrolled out of view would never be found.
const LIST = "flex flex-wrap sm:gap-1 shadow-[inset_0_-1px_var(--color-line)]";
const TAB =
  "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-1.5 font-medium sm:px-2.5 text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink";

export interface Tab {
  id: string;
  label: string;
  count?: number;
  content: ReactNode;
}

/** Tabs over data that the page has already, kept in `?tab=`. The first is the default. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const [chosen, choose] = useQueryState("tab", {
    history: "push",
    defaultValue: tabs[0]?.id ?? "",
  });
  const active = tabs.find((tab) => tab.id === chosen) ?? tabs[0];
  return (
    <Radix.Root value={active?.id} onValueChange={choose} activationMode="manual">
      <Radix.List aria-label={label} className={LIST}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} value={tab.id} className={TAB}>
            {tab.label} {tab.count !== undefined && <Count value={tab.count} />}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content
          key={tab.id}
          value={tab.id}
          tabIndex={-1}
          className="mt-4 space-y-4 outline-none"
        >
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}

const SUBTAB =
  "flex h-7 shrink-0 items-center rounded-md border border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-edge/50 data-[state=active]:bg-surface data-[state=active]:text-ink";

export interface PageTab {
  label: string;
  href: string;
  /** The pages that it groups. They get a second row while one of them is open. */
  pages?: readonly PageTab[];
}

/** Tabs that are pages of their own, for a layout to show. */
export function PageTabs({ label, tabs }: { label: string; tabs: readonly PageTab[] }): ReactNode {
  const path = usePathname();
  const group = tabs.find(({ pages }) => pages?.some(({ href }) => href === path));
  function linkTo(tab: PageTab, className: string): ReactNode {
    const isActive = tab === group || tab.href.split("?")[0] === path;
    return (
      <Link
        key={tab.href}
        href={tab.href}
        prefetch={false}
        aria-current={isActive && (tab.pages ? "true" : "page")}
        data-state={isActive ? "active" : undefined}
        className={className}
      >
        {tab.label}
      </Link>
    );
  }
  return (
    <>
      <nav aria-label={label} className={LIST}>
        {tabs.map((tab) => linkTo(tab, TAB))}
      </nav>
      {group && (
        <nav aria-label={group.label} className="flex flex-wrap gap-1">
          {group.pages?.map((page) => linkTo(page, SUBTAB))}
        </nav>
      )}
    </>
  );
}
