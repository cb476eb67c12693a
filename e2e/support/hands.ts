// What a user does to a control. The project decides whether that is by mouse, by keyboard alone or by touch on a phone.
import { expect, test } from '@playwright/test';
import path from 'node:path';
import { reach } from './keyboard';

export const isByKeyboard = () => test.info().project.name === 'keyboard';
export const isOnPhone = () => test.info().project.name === 'phone';

async function pressKeys(target, ...keys) {
  await reach(target);
  for (const key of keys) await target.page().keyboard.press(key);
}

/** Runs in the page. What scrolls sideways, or hangs over the edge, that should not. */
function overflowing() {
  const parts = document.querySelectorAll('html, .header, main, .modal, .popover, .sidebar, .dock-head');
  return [...parts]
    .filter((part) => part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > screen.width)
    .map((part) => part.className || part.tagName);
}

const expectFit = (page) => expect.poll(() => page.evaluate(overflowing), 'Nothing overflows sideways').toEqual([]);

async function tap(target, options) {
  await expect(target).toBeVisible();
  await expectFit(target.page());
  await target.tap(options);
}

export async function press(target, options) {
  if (isOnPhone()) return tap(target, options);
  if (!isByKeyboard()) return target.click(options);
  return pressKeys(target, 'Enter');
}

/** Makes it the control that keys go to. */
export const enter = (target) => (isByKeyboard() ? reach(target) : press(target));

export async function fill(target, text) {
  if (isOnPhone()) await tap(target);
  if (!isByKeyboard()) return target.fill(text);
  await pressKeys(target, 'ControlOrMeta+a');
  const { keyboard } = target.page();
  return text ? keyboard.insertText(text) : keyboard.press('Delete');
}

export async function tick(target, isWanted = true) {
  if ((await target.isChecked()) === isWanted) return;
  await (isByKeyboard() ? pressKeys(target, 'Space') : press(target));
  await expect(target).toBeChecked({ checked: isWanted });
}

/** `option` is a value or a label. A phone's own picker is outside the page, so there the list is only checked for reach. */
export async function select(target, option) {
  if (isOnPhone()) await target.tap({ trial: true });
  if (!isByKeyboard()) return target.selectOption(option);
  const stepsLeft = () =>
    target.evaluate(({ options, selectedIndex }, wanted) => {
      const index = [...options].findIndex(({ value, label }) => value === wanted || label === wanted);
      return index < 0 ? undefined : index - selectedIndex;
    }, option);
  await expect.poll(stepsLeft).toBeDefined();
  const steps = await stepsLeft();
  await pressKeys(target, ...Array(Math.abs(steps)).fill(steps > 0 ? 'ArrowDown' : 'ArrowUp'));
  return expect.poll(stepsLeft).toBe(0);
}

/** Drags by mouse or by finger, to a point of the page. */
export async function drag(target, to) {
  const page = target.page();
  if (!isOnPhone()) {
    await target.hover();
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    return page.mouse.up();
  }
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const from = { x: x + width / 2, y: y + height / 2 };
  await touch('touchStart', from);
  // A browser takes a short move for a tap.
  await touch('touchMove', { ...from, x: from.x + 30 });
  await touch('touchMove', to);
  return touch('touchEnd');
}

export async function choose(app, menu, item) {
  await press(app.button(menu));
  await press(app.getByRole('menuitem', { name: item }));
}

export const goTo = (app, page) =>
  isOnPhone() ? choose(app, 'Pages', page) : press(app.getByRole('navigation', { name: 'Pages' }).getByLabel(page));

/** A phone shows one part at a time: the Dashboard, the Sources, the Terminal or the Assistant. Wider screens show them all. */
export async function turnTo(app, part) {
  if (!isOnPhone()) return;
  const within = part === 'Assistant' ? app.getByRole('banner') : app.getByRole('navigation', { name: 'Parts' });
  const button = within.getByRole('button', { name: part });
  if ((await button.getAttribute('aria-pressed')) !== 'true') await tap(button);
}

/** Marks a main step. Its picture is saved if SCREENSHOTS names a folder. */
export async function look(app, name) {
  if (isOnPhone()) await expectFit(app);
  const folder = process.env.SCREENSHOTS;
  if (folder) await app.screenshot({ path: path.join(folder, test.info().project.name, `${name}.png`) });
}
