import clsx from "clsx";
import { parseAsString, useQueryStates } from "nuqs";
import { useTransition, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { CONTROL, FilterSelect } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PanelSkeleton } from "@/components/ui/skeleton";
import type { StepPage } from "@/lib/contracts/forecast";

const PARAMS = {
  target: parseAsString,
  component: parseAsString,
  wave: parseAsString,
  blocker: parseAsString,
};

interface StepPickerProps {
  page: StepPage<unknown>;
  /** The labels by which clusters can be put in waves. */
  waveLabels?: readonly string[];
  /** The answer for the chosen step. */
  children?: ReactNode;
}

export function StepPicker({ page, waveLabels, children }: StepPickerProps): ReactNode {
  const { step, choices, problem } = page;
  const [isLoading, startTransition] = useTransition();
  const [{ wave }, choose] = useQueryStates(PARAMS, {
    shallow: false,
    history: "push",
    startTransition,
  });
  return (
    <>
      <form
        aria-label="Step"
        className="flex flex-wrap items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          const target = new FormData(event.currentTarget).get("target");
          void choose({
            target: (typeof target === "string" && target.trim()) || null,
            blocker: null,
          });
        }}
      >
        <span className="font-medium">Upgrade</span>
        <FilterSelect
          label="What to upgrade"
          any="Kubernetes"
          options={choices.map(({ component }) => component).filter(Boolean)}
          value={step.component}
          onChange={(component) => void choose({ component, target: null, blocker: null })}
        />
        <span className="flex items-center gap-2">
          <span className="font-medium">to</span>
          <input
            key={`${step.component} ${step.target}`}
            name="target"
            aria-label="Target version"
            defaultValue={step.target}
            autoComplete="off"
            spellCheck={false}
            className={clsx(CONTROL, "h-8 w-28 font-mono")}
          />
          <Button type="submit" busy={isLoading}>
            Show
          </Button>
        </span>
        {waveLabels && (
          <span className="flex items-center gap-2 sm:ml-auto">
            <span className="text-muted">Waves by the label</span>
            <FilterSelect
              label="Waves by the label"
              any="wave"
              options={waveLabels.filter((label) => label !== "wave")}
              value={wave === "wave" ? null : wave}
              onChange={(wave) => void choose({ wave })}
            />
          </span>
        )}
      </form>
      {problem && <Notice tone="broken" role="alert" title={problem} />}
      {!step.target && (
        <EmptyState framed kind="not-collected" title="Give a target version">
          The fleet has no version of this to suggest.
        </EmptyState>
      )}
      {isLoading ? <PanelSkeleton /> : children}
    </>
  );
}
