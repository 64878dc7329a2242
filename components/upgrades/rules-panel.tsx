import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { clusterRoute, routeQuery, send } from "@/components/api/client";
import { useEdit } from "@/components/api/edit";
import { REFRESH_HISTORY_MS } from "@/components/api/upgrades";
import { useWrite } from "@/components/api/write";
import { bindFields, Checkbox, Form, TextField } from "@/components/ui/field";
import { Panel } from "@/components/ui/panel";
import { Save } from "@/components/ui/write-button";
import { upgradeRulesInputSchema, type UpgradeRulesPatch } from "@/lib/contracts/upgrades";
import { parseLabelTerms } from "@/lib/core/labels";
import type { Component } from "@/lib/core/view/component-model";
import type { UpgradeRules } from "@/lib/core/history/model";
import { countsAsAddOn } from "@/lib/core/history/corrections";

export interface RulesProps {
  rules: UpgradeRules;
  /** The software in the newest snapshot. */
  software: Pick<Component, "id" | "name" | "repositories" | "addOn">[];
}

type Software = RulesProps["software"][number];

/** A rule may name a product or any of its images. */
function idsOf({ id, repositories = [] }: Software): string[] {
  return [id, ...repositories.map((repository) => `software/${repository}`)];
}

export function RulesPanel({
  cluster,
  rules,
  software,
}: RulesProps & { cluster: string }): ReactNode {
  const route = clusterRoute(cluster, "/upgrade-rules");
  const { data: stored } = useQuery({
    ...routeQuery(upgradeRulesInputSchema, route, ["clusters", cluster]),
    initialData: rules,
    refetchInterval: REFRESH_HISTORY_MS,
  });
  const edit = useEdit({
    stored,
    shown: { ...stored, excludeNamespaces: stored.excludeNamespaces.join(", ") },
    parse: (texts) => ({
      ...texts,
      excludeNamespaces: parseLabelTerms(texts.excludeNamespaces).map(({ key, value }) =>
        value === undefined ? key : `${key}=${value}`,
      ),
    }),
    save: useWrite((body: UpgradeRulesPatch) => send(route, { method: "PATCH", body })).mutateAsync,
  });
  const { addOns } = edit.texts;
  const field = bindFields(edit.texts, edit.set);
  const disabled = !useCan("operate");
  const correct = (component: Software, wanted: boolean): void => {
    const { id, addOn } = component;
    const others = Object.entries(addOns).filter(([other]) => !idsOf(component).includes(other));
    edit.set({ addOns: Object.fromEntries(wanted === addOn ? others : [...others, [id, wanted]]) });
  };
  return (
    <Panel title="What counts as an upgrade">
      <Form onSubmit={edit.submit}>
        <fieldset disabled={disabled} className="min-w-0 space-y-1">
          <legend className="font-medium">Add-ons</legend>
          <p className="text-xs text-muted">
            A new version of a checked add-on opens a window. The rest are ordinary applications.
          </p>
          <div className="max-h-72 overflow-y-auto">
            {software.map((component) => (
              <Checkbox
                key={component.id}
                value={countsAsAddOn(component, addOns)}
                onChange={(wanted) => correct(component, wanted)}
              >
                <span className="font-mono text-xs wrap-anywhere">{component.name}</span>
                {idsOf(component).some((id) => id in addOns) && (
                  <span className="text-xs text-muted">overridden</span>
                )}
              </Checkbox>
            ))}
          </div>
        </fieldset>
        <TextField
          label="Excluded namespaces"
          hint="Comma-separated namespace labels, as key or key=value. Their findings are shown, but stay out of a window's verdict."
          placeholder="env=preview"
          disabled={disabled}
          {...field("excludeNamespaces")}
        />
        <Save write={edit} disabled={disabled} />
      </Form>
    </Panel>
  );
}
