import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixtures';

/** The chooser needs a real window, as job 1 has. Here the only port counts as chosen. Returns how often it was asked for. */
export async function chooseOnlyPort(app) {
  await app.evaluate(() => {
    window.choosings = 0;
    navigator.serial.requestPort = async () => {
      window.choosings++;
      return (await navigator.serial.getPorts())[0];
    };
  });
  return () => app.evaluate(() => window.choosings);
}

export const expectState = (app, state) =>
  expect(app.getByRole('complementary', { name: 'Sources' })).toContainText(`${state} · `);

/** Presses Tab until the focus is on `target`. */
export async function tabTo(app, target) {
  await expect(target).toBeVisible();
  const hasFocus = () => target.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 80 && !(await hasFocus()); presses++) await app.keyboard.press('Tab');
  await expect(target).toBeFocused();
}

export async function expectAccessible(app) {
  const { violations } = await new AxeBuilder({ page: app }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}
