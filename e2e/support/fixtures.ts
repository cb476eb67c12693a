import { chromium, expect, test as base } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { findBrowser, onPath, QUIET_FLAGS } from '../../tools/browser.mjs';
import { startScriptedProvider } from '../../tools/scriptedProvider.mjs';
import { launchWithSerialPorts } from '../../tools/serial-rig/rig.mjs';
import { serveFolder } from '../../tools/staticServer.mjs';
import { choose, isByKeyboard } from './hands';

export { expect };

const VIEWPORT = { width: 1280, height: 720 };
/** Storing the offline copy takes seconds of a core, so only tests tagged as installed wait for it. */
const contextOptions = () => ({
  viewport: VIEWPORT,
  ...base.info().project.use,
  serviceWorkers: base.info().tags.includes('@installed') ? 'allow' : 'block',
});
export const hasRig = process.platform === 'linux' && Boolean(onPath(process.env.CC ?? 'cc'));

const forbidPointer = () =>
  addEventListener('pointerdown', () => reportError(new Error('A pointer was used.')), { capture: true });

/** Opens the app in a page, and gives it `run` for the automation API. */
export async function openApp(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => window.sonde);
  if (isByKeyboard()) await page.evaluate(forbidPointer);
  return Object.assign(page, {
    run: (name, args) => page.evaluate(([command, input]) => window.sonde.run(command, input), [name, args]),
    values: async (id) => (await page.run('channel.read', { id }).catch(() => ({ v: [] }))).v,
    status: (id) => page.run('source.status', { id }),
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    tile: (name) => page.getByRole('region', { name, exact: typeof name === 'string' }),
    reopen: () => openApp(page, url),
  });
}

export const test = base.extend({
  site: async ({}, use) => {
    const site = await serveFolder();
    await use(site);
    await site.close();
  },

  /** Any uncaught error or breach of the CSP in a watched browser fails the test. */
  watch: async ({}, use) => {
    const faults = [];
    await use((context) => {
      context.on('weberror', (error) => faults.push(error.error().stack));
      context.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      return context;
    });
    expect(faults).toEqual([]);
  },

  sharedBrowser: [
    async ({}, use) => {
      const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

  /** A fresh profile with no serial ports. */
  profile: async ({ sharedBrowser, watch }, use) => {
    const context = watch(await sharedBrowser.newContext(contextOptions()));
    await use(context);
    await context.close();
  },

  app: async ({ profile, site }, use) => use(await openApp(await profile.newPage(), site.url)),

  /** Starts a browser with real Web Serial on these ports, and opens the app. */
  rig: async ({ site, watch }, use) => {
    base.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
    let launched;
    await use(async (ports = [{}], options = {}) => {
      await launched?.close();
      launched = await launchWithSerialPorts({ origin: site.origin, ports, ...contextOptions(), ...options });
      const app = await openApp(watch(launched.context).pages()[0], site.url);
      const connect = async (id, { info }, link = {}) => {
        const { usbVendorId, usbProductId } = info;
        await app.run('source.add', {
          id,
          link: { kind: 'serial', usbVendorId, usbProductId, baudRate: 115200, ...link },
        });
        await app.run('source.connect', { id });
      };
      return { app, connect, context: launched.context, devices: launched.devices, device: launched.devices[0] };
    });
    await launched?.close();
  },

  provider: async ({}, use) => {
    const provider = await startScriptedProvider();
    await use(provider);
    await provider.close();
  },
});

/** Compiles a sketch, and returns how to run it on a simulated Uno behind a port. */
export function buildSketch(source = 'tools/serial-rig/firmware/sketch.cpp') {
  base.skip(!onPath('avr-gcc'), 'avr-gcc is not installed.');
  const folder = base.info().outputPath('firmware');
  mkdirSync(folder, { recursive: true });
  execFileSync('sh', ['tools/serial-rig/firmware/build.sh', folder, source]);
  return (device) => device.run(path.join(folder, 'uno'), [path.join(folder, 'sketch.elf')]);
}

/** Everything that the page has written to a device so far. */
export function recordWrites(device) {
  const chunks = [];
  device.fromBrowser.on('data', (chunk) => chunks.push(chunk));
  return () => Buffer.concat(chunks).toString('latin1');
}

/** The topmost and bottommost painted rows of a colour in a plot, as fractions of its height, and how many pixels have it. */
export function inkOf(tile, colorName) {
  return tile.locator('canvas').evaluate((canvas, name) => {
    const probe = document.body.appendChild(document.createElement('i'));
    probe.style.color = `var(--${name})`;
    const wanted = getComputedStyle(probe).color.match(/\d+/g).map(Number);
    probe.remove();
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const ink = { pixels: 0, top: 1, bottom: 0 };
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] < 100 || wanted.some((channel, c) => Math.abs(channel - data[i + c]) > 24)) continue;
      const y = Math.floor(i / 4 / width) / height;
      Object.assign(ink, { pixels: ink.pixels + 1, top: Math.min(ink.top, y), bottom: Math.max(ink.bottom, y) });
    }
    return ink;
  }, colorName);
}

export async function startDemo(app, name = 'Greenhouse') {
  await choose(app, 'Try a demo', name);
  await expect(app.tile(/^Time plot/).first()).toBeVisible();
}

export const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** The path of the file that an action downloads, under its own name. */
export async function downloaded(app, action) {
  const [download] = await Promise.all([app.waitForEvent('download'), action()]);
  const file = base.info().outputPath(download.suggestedFilename());
  await download.saveAs(file);
  return file;
}
