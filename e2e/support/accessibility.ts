import { AxeBuilder } from '@axe-core/playwright';
import { type App, expect } from './app';

/** Checks what is on screen once it has loaded. Only the colours differ in the dark. */
export async function checkAccessibility({ page }: App, view: string) {
  // Colours that are still fading would be measured halfway.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  const axe = () => new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const light = await axe().analyze();
  await page.emulateMedia({ colorScheme: 'dark' });
  const dark = await axe().withRules(['color-contrast', 'link-in-text-block']).analyze();
  await page.emulateMedia({ colorScheme: 'light' });
  const faults = [...light.violations, ...dark.violations].flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(faults, view).toEqual([]);
}
