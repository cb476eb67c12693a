import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixtures';

/** Checks a part of the page in both themes. */
export async function expectAccessible(page, selector) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).include(selector).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
}
