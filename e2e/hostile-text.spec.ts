import { uploadObjects } from "@/integration/support/broken-upgrade";
import { HOSTILE } from "@/lib/core/testing/hostile";
import { ago, object, warning } from "@/lib/core/testing/objects";
import { app as webApp, ingress } from "@/lib/core/testing/traffic";
import { workload } from "@/lib/core/testing/workloads";
import { expect, test } from "./fixtures";

test("markup in a name, an annotation and an event stays text", async ({ app, page, visit }) => {
  await app.api("POST", "/clusters", { name: "hostile" });
  const noted = object("v1", "ConfigMap", "shop/noted", {
    metadata: { annotations: { note: `annotation ${HOSTILE}` } },
  });
  const before = await uploadObjects(app, "hostile", [webApp("shop/web"), ingress("shop/web")], {
    capturedAt: ago("1h"),
  });
  const after = await uploadObjects(app, "hostile", [
    workload("shop/web"),
    ingress("shop/web", { service: `name ${HOSTILE}` }),
    noted,
    warning(noted, "Unreadable", `event ${HOSTILE}`),
  ]);

  const pair = `before=${before}&after=${after}`;
  const { findings } = await app.api("GET", `/compare?${pair}`);
  const pageOf = (kind) =>
    `/compare/findings/${findings.find(({ subject }) => subject.kind === kind).id}?${pair}`;
  for (const [place, path] of [
    ["name", pageOf("Ingress")],
    ["event", pageOf("ConfigMap")],
    ["annotation", "/clusters/hostile/inventory?namespace=shop&object=ConfigMap/noted"],
  ]) {
    await visit(path);
    await expect(page.getByText(`${place} <img src=x id=injected>`).first()).toBeVisible();
    await expect(page.locator('#injected, img, a[href="injected"]')).toHaveCount(0);
  }
});
