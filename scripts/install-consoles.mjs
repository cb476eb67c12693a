// Fetches conda-forge's MicroPython and Debian's BusyBox for the console tests, unless MICROPYTHON and BUSYBOX name them.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { onPath } from '../tools/browser.mjs';
import { BUSYBOX, BUSYBOX_FOLDER, MICROPYTHON, MICROPYTHON_PREFIX } from '../tools/consoles.mjs';

if (!existsSync(MICROPYTHON)) {
  if (!onPath('micromamba'))
    throw new Error('Install micromamba, or set MICROPYTHON to the full path of a micropython.');
  execFileSync(
    'micromamba',
    ['create', '-y', '-q', '-p', MICROPYTHON_PREFIX, '-c', 'conda-forge', 'micropython=1.29'],
    {
      stdio: 'inherit',
    },
  );
}

if (!existsSync(BUSYBOX)) {
  if (!onPath('apt-get')) throw new Error('Install BusyBox, or set BUSYBOX to the full path of one.');
  mkdirSync(BUSYBOX_FOLDER, { recursive: true });
  // Newer packages keep it under usr.
  execSync('apt-get -qq download busybox && dpkg -x busybox_*.deb . && { [ -d bin ] || ln -s usr/bin bin; }', {
    cwd: BUSYBOX_FOLDER,
    stdio: 'inherit',
  });
}
