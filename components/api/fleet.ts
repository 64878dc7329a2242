import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { z } from "zod";
import { withQuery } from "@/components/paths";
import { useDebounced } from "@/components/ui/debounced";
import { routeQuery } from "./client";
import { useLive, type Live } from "./live";

interface LiveView<View> extends Live<View> {
  /** True while `data` still answers the query before. */
  busy: boolean;
}

/** A list that the server filters, sorts and pages. The last answer stays until the next has come. */
export function useLiveView<View>(
  schema: z.ZodType<View>,
  path: string,
  query: Record<string, string | number | undefined>,
  { rendered, refreshMs }: { rendered: View; refreshMs: number },
): LiveView<View> {
  const wanted = withQuery(path, query);
  const route = useDebounced(wanted);
  const { data, error, dataUpdatedAt } = useQuery({
    ...routeQuery(schema, route),
    refetchInterval: refreshMs,
  });
  const [last, setLast] = useState({ data: rendered, route, dataUpdatedAt: 0 });
  if (data && (data !== last.data || dataUpdatedAt !== last.dataUpdatedAt)) {
    setLast({ data, route, dataUpdatedAt });
  }
  return { ...useLive({ ...last, error }), busy: last.route !== wanted };
}
