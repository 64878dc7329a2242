"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { LoaderCircle, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useEffect, useState, type ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { routeQuery } from "@/components/api/client";
import { paths } from "@/components/paths";
import { searchText, useDebounced } from "@/components/ui/debounced";
import { ErrorNotice } from "@/components/ui/notice";
import { useShortcut } from "@/components/ui/shortcuts";
import { ToneIcon } from "@/components/ui/tone";
import { searchResultSchema } from "@/lib/contracts/inventory";
import { plural } from "@/lib/core/text";
import { choicesFor } from "./choices";

const PURPOSE = "Find a cluster, object, finding, image or annotation";

function Finder({ go }: { go: (href: string) => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [picked, setPicked] = useState("");
  const [entered, setEntered] = useState(false);
  const q = useDebounced(searchText(typed));
  const { data, error, isPlaceholderData, isPending } = useQuery({
    ...routeQuery(searchResultSchema, `/search?${new URLSearchParams({ q })}`),
    placeholderData: keepPreviousData,
    retry: false,
  });
  const waiting = q !== searchText(typed) || isPlaceholderData || isPending;
  const groups = choicesFor(q, data, useCan("admin"));
  const hrefs = groups.flatMap(([, choices]) => choices.map(({ href }) => href));
  const active = hrefs.includes(picked) ? picked : hrefs[0];

  // If Enter comes before the results do, it opens the first result for the new text.
  const target = entered && !waiting ? hrefs[0] : undefined;
  useEffect(() => {
    if (target) go(target);
  }, [target, go]);

  return (
    <Command
      loop
      label={PURPOSE}
      shouldFilter={false}
      vimBindings={false}
      value={active ?? ""}
      onValueChange={(href) => !waiting && setPicked(href)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !waiting) return;
        event.preventDefault();
        setEntered(true);
      }}
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        {waiting ? (
          <LoaderCircle aria-hidden className="size-4 text-muted motion-safe:animate-spin" />
        ) : (
          <Search aria-hidden className="size-4 text-muted" />
        )}
        <Command.Input
          placeholder={PURPOSE}
          value={typed}
          onValueChange={(text) => {
            setTyped(text);
            setPicked("");
            setEntered(false);
          }}
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
        />
      </div>
      <Command.List
        label="Results"
        aria-busy={waiting}
        className="max-h-[60vh] scroll-py-8 overflow-y-auto"
      >
        {groups.map(([heading, choices]) => (
          <Command.Group
            key={heading}
            heading={<span className="eyebrow block px-2.5 py-1">{heading}</span>}
            className="p-1.5"
          >
            {choices.map(({ href, label, detail, ...look }) => (
              <Command.Item
                key={href}
                value={href}
                onSelect={() => go(href)}
                className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-1.5 data-[selected=true]:bg-sunken data-[selected=true]:ring data-[selected=true]:ring-accent"
              >
                <ToneIcon {...look} />
                <span className="line-clamp-2 min-w-0 flex-1 wrap-anywhere">{label}</span>{" "}
                <span className="max-w-[40%] truncate text-xs text-muted">{detail}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <div className="space-y-2 border-t px-4 py-2 text-xs text-muted">
        <ErrorNotice error={error} />
        <p role="status">
          {!waiting && !error && hrefs.length <= 1 && hrefs[0]?.startsWith(`${paths.search}?`)
            ? "Nothing in the newest snapshots matches."
            : "These are the best matches in the newest snapshots. Add a kind or a cluster to narrow them."}
          {data?.unindexed
            ? ` Images, versions, CRDs and annotations are not indexed yet in ${plural(data.unindexed, "cluster")}.`
            : ""}
        </p>
      </div>
    </Command>
  );
}

export function Palette(): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  useShortcut({ key: "k", modifier: true, description: PURPOSE, run: () => setOpen(!open) });
  function go(href: string): void {
    setOpen(false);
    router.push(href);
  }
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger className="flex h-7.5 items-center gap-2 rounded-md border border-hull-muted/40 px-2 text-hull-muted hover:text-on-hull">
        <Search aria-hidden className="size-3.5" />
        <span className="max-md:sr-only">Find anything</span>
        <kbd aria-hidden className="font-mono text-[0.6875rem] max-md:hidden">
          Ctrl+K
        </kbd>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-hull/65" />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-x-3 top-[10vh] z-50 mx-auto max-w-2xl overflow-clip rounded-xl border bg-surface shadow-2xl"
        >
          <Dialog.Title className="sr-only">Command palette</Dialog.Title>
          <Finder go={go} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
