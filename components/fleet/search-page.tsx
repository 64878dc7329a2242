"use client";

import type { ReactNode } from "react";
import { useLiveView } from "@/components/api/fleet";
import { paths } from "@/components/paths";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterSelect } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Notice, RefreshFailure } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PANEL } from "@/components/ui/panel";
import { SearchBox } from "@/components/ui/search-box";
import { useShortList } from "@/components/ui/short-list";
import { usageQuerySchema, usageSchema, type Doubt, type Usage } from "@/lib/contracts/inventory";
import { plural } from "@/lib/core/text";
import { MINUTE } from "@/lib/core/time";
import { ActiveFilter } from "./filter-bar";
import { FleetViews } from "./fleet-views";
import { SearchResults } from "./search-results";
import { TERM_WORDS, usesLink } from "./terms";
import { useUrlQuery } from "./url-query";

const EXAMPLES = ["configuration-snippet", "bitnami", "cert-manager.io", "kubelet v1.33"];

const DOUBT_WORDS: Record<Doubt, string> = {
  "no-snapshot": "Not searched, because there is no snapshot",
  "not-indexed": "Not searched yet, because the newest snapshot is waiting to be indexed",
  "partly-read": "Some resources could not be read",
  "old-data": "The newest snapshot is old",
};

function DoubtLine({ reason, clusters }: Usage["doubts"][number]): ReactNode {
  const { shown, more } = useShortList(reason, clusters, 8);
  return (
    <p>
      {DOUBT_WORDS[reason]}:{" "}
      {shown.map((name) => (
        <span key={name}>
          <Link
            href={paths.cluster(name)}
            className="mr-1 inline-block font-mono text-xs leading-6"
          >
            {name}
          </Link>{" "}
        </span>
      ))}
      {more}
    </p>
  );
}

function Doubts({ doubts }: Pick<Usage, "doubts">): ReactNode {
  const count = doubts.flatMap(({ clusters }) => clusters).length;
  if (count === 0) return null;
  return (
    <Notice tone="unknown" title={`The answer may be incomplete for ${plural(count, "cluster")}.`}>
      {doubts.map((doubt) => (
        <DoubtLine key={doubt.reason} {...doubt} />
      ))}
    </Notice>
  );
}

function Introduction(): ReactNode {
  return (
    <EmptyState kind="not-collected" title="Who uses a version, an image, a CRD or an annotation?">
      The search lists every cluster and object, from the newest snapshots. Try{" "}
      {EXAMPLES.map((q, index) => (
        <span key={q}>
          {index > 0 && ", "}
          <Link href={usesLink({ q })}>{q}</Link>
        </span>
      ))}
      .
    </EmptyState>
  );
}

export function SearchPage({ rendered }: { rendered: Usage }): ReactNode {
  const { query, typed, change } = useUrlQuery(usageQuerySchema);
  const { data, error, busy } = useLiveView(usageSchema, "/search/uses", query, {
    rendered,
    refreshMs: MINUTE / 4,
  });
  const isAsked = Boolean(query.q ?? query.value);
  return (
    <>
      <PageHeader title="Fleet" />
      <RefreshFailure error={error} />
      <FleetViews />
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label="Search versions, images, CRDs and annotation keys"
          value={typed}
          onChange={(q) => change({ q, value: null })}
        />
        <FilterSelect
          label="Type"
          any="Any type"
          options={usageQuerySchema.shape.type.unwrap().options}
          wording={(type) => TERM_WORDS[type]}
          value={query.type}
          onChange={(type) => change({ type, value: null })}
        />
        {query.value && (
          <ActiveFilter onRemove={() => change({ value: null, type: null })}>
            {query.value}
          </ActiveFilter>
        )}
        {query.cluster && (
          <ActiveFilter
            onRemove={() => change({ cluster: null })}
          >{`In ${query.cluster}`}</ActiveFilter>
        )}
      </div>
      <div aria-busy={busy} className="space-y-4">
        {isAsked && <Doubts doubts={data.doubts} />}
        {isAsked && data.total > 0 ? (
          <SearchResults usage={data} query={query} change={change} />
        ) : (
          <div className={PANEL}>
            {isAsked ? (
              <EmptyState
                kind={busy || data.doubts.length > 0 ? "not-collected" : "nothing-matches"}
                title={
                  busy
                    ? "Searching…"
                    : `No use found in the ${plural(data.searched, "cluster")} searched`
                }
              />
            ) : (
              <Introduction />
            )}
          </div>
        )}
      </div>
    </>
  );
}
