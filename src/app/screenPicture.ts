import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import monoUrl from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import { domToCanvas } from 'modern-screenshot';
import type { Picture } from '../commands/command';
import type { Subject } from '../commands/services/attachmentServices';
import { LIMITS } from '../core/limits';
import { pause } from '../core/pause';
import { masked } from '../core/secrets/masking';
import { pictureForModel } from '../storage/modelPicture';
import type { App } from '../ui/app';
import { withEveryTile } from '../ui/dashboard/Staggered';

/** Only these parts are drawn, so that a panel that is added later stays private until it is listed. */
const SHOWN = '.header, aside[aria-label="Sources"], section[aria-label="Dashboard"], .dock-head';
/** These are left empty even there. A secret among a device's lines may span several, or be only pixels. */
const EMPTIED = '.xterm, [role="log"], [role="dialog"], [data-private], textarea';
const TYPED_IN = 'input:not([type="number"], [type="range"], [type="checkbox"], [type="radio"])';
/** How long to wait for a workspace to appear. */
const WAIT_MS = { step: 100, most: 5000 };
/** A new widget loads, asks the engine and draws. Counted in frames, the wait grows on a slow machine. */
const SETTLING_FRAMES = 45;
/** Small type reads better at twice its size. */
const MOST_SCALE = 2;
/** The library would find these itself, but by setting a base address, which the content security policy forbids. */
const FONTS = `@font-face { font-family: 'Inter Variable'; font-weight: 100 900; src: url(${interUrl}) }
  @font-face { font-family: 'JetBrains Mono Variable'; font-weight: 100 800; src: url(${monoUrl}) }`;

async function settled(): Promise<void> {
  for (let frame = 0; frame < SETTLING_FRAMES; frame++) await new Promise(requestAnimationFrame);
}

function elementOf(subject: Subject): HTMLElement | null | undefined {
  if (subject.at === 'widget')
    return document.querySelector<HTMLElement>(`[data-widget="${CSS.escape(subject.id)}"] > *`);
  // The tiles' own parent is as tall as all of them, where the screen shows only some.
  if (subject.at === 'dashboard') return document.querySelector('[data-widget]')?.parentElement;
  return document.querySelector<HTMLElement>('.shell');
}

function isDrawn({ parentElement: parent }: Node): boolean {
  return !parent || (!parent.matches(EMPTIED) && (parent.closest(SHOWN) ?? parent.querySelector(SHOWN)) !== null);
}

function hideSecrets(copy: Node): void {
  if (copy instanceof Text) copy.data = masked(copy.data);
  if (copy instanceof Element && copy.matches(TYPED_IN)) copy.removeAttribute('value');
  // React writes a label and its value as two texts, and a secret is known by its label.
  copy.normalize();
  for (const child of copy.childNodes) hideSecrets(child);
}

export const pictureOfScreen = (subject: Subject, app: Pick<App, 'editor' | 'feed'>): Promise<Picture> =>
  subject.at === 'dashboard' ? withEveryTile(app, () => pictureOf(subject)) : pictureOf(subject);

/** Draws a copy of the page's elements, so the browser has nothing to ask and no other window can be in it. */
async function pictureOf(subject: Subject): Promise<Picture> {
  if (document.hidden)
    throw new Error("Sonde's tab is hidden, so nothing is being drawn. Ask the user to bring it up.");
  for (let waitedMs = 0; waitedMs < WAIT_MS.most; waitedMs += WAIT_MS.step) {
    // A tile far down is built only once it is in view.
    if (subject.at === 'widget') elementOf(subject)?.scrollIntoView({ block: 'nearest' });
    if (elementOf(subject)?.matches(':not(div.tile)') && !document.querySelector('.tile[aria-busy=true]')) break;
    await pause(WAIT_MS.step);
  }
  await Promise.race([settled(), pause(WAIT_MS.most)]);
  const element = elementOf(subject);
  if (!element)
    throw new Error(
      'No widget is on screen. The workspace is empty, or the window is too narrow to show it beside the chat.',
    );
  const canvas = await domToCanvas(element, {
    scale: Math.min(MOST_SCALE, LIMITS.modelPicturePixels / Math.max(element.offsetWidth, element.offsetHeight)),
    backgroundColor: getComputedStyle(subject.at === 'widget' ? element : document.body).backgroundColor,
    font: { cssText: FONTS },
    features: { restoreScrollPosition: true },
    filter: isDrawn,
    onCloneNode: hideSecrets,
  });
  return pictureForModel(canvas);
}
