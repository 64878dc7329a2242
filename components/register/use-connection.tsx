import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import type { ConnectionOptions, Credentials } from "@/lib/contracts/connections";
import { useConnectionTests } from "./connection-test";
import { RbacHint } from "./rbac-hint";
import { credentialsOf, EMPTY_FORM, type Source } from "./source";
import { SourceFields } from "./source-fields";
import { SOURCE_IDS, SourcePicker } from "./source-picker";

interface Connection {
  source: Source;
  /** One entry for each cluster to add. */
  credentials: Credentials[];
  /** Whether they were tested, or need no test. */
  ready: boolean;
  /** Whether that test failed. */
  failed: boolean;
  fields: ReactNode;
  /** Forgets what was typed. */
  clear: () => void;
}

/** The part of a form that chooses credentials and tests them. */
export function useConnection(
  options: ConnectionOptions,
  { initial, several }: { initial: Source; several?: boolean },
): Connection {
  const [source, setSource] = useQueryState(
    "source",
    parseAsStringLiteral(SOURCE_IDS).withDefault(initial),
  );
  const [draft, setDraft] = useState(EMPTY_FORM);
  const credentials =
    source === "in-cluster" && !options.serviceAccount ? [] : credentialsOf(source, draft);
  const { state, view } = useConnectionTests(credentials);
  return {
    source,
    credentials,
    ready: source === "uploads" || state === "passed" || state === "failed",
    failed: state === "failed",
    clear: () => setDraft(EMPTY_FORM),
    fields: (
      <>
        <SourcePicker value={source} onChange={setSource} />
        <SourceFields
          source={source}
          options={options}
          several={several}
          draft={draft}
          onChange={setDraft}
        />
        {source !== "uploads" && (
          <>
            {view}
            <RbacHint />
          </>
        )}
      </>
    ),
  };
}
