// A real window on a display of our own, because a headless browser cannot show the port chooser.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { onPath } from '../../tools/browser.mjs';
import { isByKeyboard, isOnPhone } from './hands';

export const hasDesktop = Boolean(onPath('Xvfb') && onPath('xdotool'));

/** Where Chromium puts the chooser's first row and its Connect button, in a window at the screen's corner. */
const FIRST_ROW = [300, 165];
const CONNECT = [500, 499];

export async function startDesktop() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env });
  return {
    launchOptions: {
      headless: false,
      ...(!isOnPhone() && { viewport: null }),
      env,
      args: ['--window-position=0,0', '--window-size=1400,900'],
    },
    /** The port, then Connect. */
    async choosePort(row = 0) {
      const isByKeys = isByKeyboard() || isOnPhone();
      // The chooser ignores input for a moment after it opens. A click that comes early can be repeated, but keys cannot.
      await sleep(isByKeys ? 5000 : 1200);
      // A phone's narrow window has the chooser elsewhere, and gets keys only while the pointer is over it.
      if (isOnPhone()) xdotool('mousemove', 200, 700);
      const [onPort, onConnect] = isByKeys
        ? [
            ['key', 'Tab', ...Array(row + 1).fill('Down')],
            ['key', 'Tab', 'Tab', 'Tab', 'space'],
          ]
        : [
            ['mousemove', FIRST_ROW[0], FIRST_ROW[1] + row * 38, 'click', 1],
            ['mousemove', ...CONNECT, 'click', 1],
          ];
      xdotool(...onPort);
      await sleep(300);
      xdotool(...onConnect);
    },
    close: () => server.kill(),
  };
}
