import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** The page as it stands has no axe violation in light or dark, and fits a phone's width. */
export async function expectAccessible(page: Page) {
  // A page's title streams in after its content.
  await expect(page).toHaveTitle(/Shakedown/);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page })
      // Otherwise axe describes every element that passes, and opens a second tab to merge frames.
      .options({ resultTypes: ["violations"] })
      .setLegacyMode()
      .analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html}`),
    );
    expect(faults, `axe in ${colorScheme}`).toEqual([]);
  }

  const size = page.viewportSize()!;
  await page.setViewportSize({ width: 375, height: 700 });
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, "pixels past a phone's edge").toBeLessThanOrEqual(0);
  await page.setViewportSize(size);
}
