import { upgradePageSchema } from "@/lib/contracts/upgrades";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { region } from "./steps";

test("Hephy's upgrade says that its controller can go back, and its database may not", async ({
  page,
  demo,
}) => {
  const [upgrade] = upgradePageSchema.parse(await demo.api("GET", "/clusters/paas/upgrades")).items;
  await page.goto(upgrade!.url, { waitUntil: "networkidle" });
  await page.getByRole("tab", { name: "Rollback" }).click();

  await expect(region(page, "Rollback risks")).toContainText(
    "deis/deis-database may have migrated its data, and may not be able to go back",
  );
  const safe = region(page, "Can be rolled back independently").getByRole("listitem");
  await expect(safe).toHaveText([/deis-controller.*controller:v2\.19\.1.*Change only its image/]);
  await expect(page).toHaveURL(/tab=rollback/);
  await expectAccessible(page);

  const { url } = await demo.api("POST", "/permalinks", { upgrade: upgrade!.id });
  await page.goto(`${url}?tab=rollback`);
  await expect(region(page, "Rollback risks")).toContainText("deis/deis-database");

  await page.setViewportSize({ width: 375, height: 1500 });
  for (const tab of await page.getByRole("tab").all())
    await expect(tab).toBeInViewport({ ratio: 1 });
});

test("the remedy to revert a commit names the certain risk of doing so", async ({ page, demo }) => {
  const [upgrade] = upgradePageSchema.parse(
    await demo.api("GET", "/clusters/infra/upgrades"),
  ).items;
  await page.goto(`${upgrade!.url}/findings/${upgrade!.rootCause!.id}`);
  const remedy = region(page, "What to do");
  await expect(remedy).toContainText(
    /Revert the commit.*will run into a problem.*now stores objects in v1beta2/,
  );
  await remedy.getByRole("link", { name: "Rollback tab" }).click();
  await expect(region(page, "Rollback risks")).toContainText("now stores objects in v1beta2");
});
