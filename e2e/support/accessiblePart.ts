import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixtures';
import { isByKeyboard } from './hands';

/** Checks a part of the page in the theme that it has. */
export async function expectAccessibleAsShown(page, selector) {
  const { violations } = await new AxeBuilder({ page }).include(selector).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

/** Checks a part of the page in both themes. */
export async function expectAccessible(page, selector) {
  for (const colorScheme of isByKeyboard() ? ['light', 'dark'] : ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessibleAsShown(page, selector);
  }
}
