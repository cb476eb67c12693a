// Installs what the browser tests need and this machine lacks: a browser, and the serial rig's tools.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { findBrowser, onPath } from '../tools/browser.mjs';

const RIG_PACKAGES = [
  'gcc',
  'libc6-dev',
  'libsimavr-dev',
  'libelf-dev',
  'gcc-avr',
  'avr-libc',
  'arduino-core-avr',
  'xvfb',
  'xdotool',
  'lrzsz',
];

const isRoot = process.getuid?.() === 0;
const canUseApt = onPath('apt-get') && (isRoot || spawnSync('sudo', ['-n', 'true']).status === 0);
const isInstalled = (name) => spawnSync('dpkg', ['-s', name]).status === 0;

function apt(...args) {
  const [program, ...rest] = [
    ...(isRoot ? [] : ['sudo', '-n']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
    '-y',
    ...args,
  ];
  execFileSync(program, rest, { stdio: ['ignore', 'ignore', 'inherit'] });
}

if (canUseApt) {
  const missing = [...(findBrowser() ? [] : ['chromium']), ...RIG_PACKAGES.filter((name) => !isInstalled(name))];
  if (missing.length > 0) {
    console.log(`Installing ${missing.join(', ')}`);
    apt('update');
    apt('install', '--no-install-recommends', ...missing);
  }
} else if (!onPath('avr-gcc')) {
  console.log(`Serial tests that lack their tools are skipped. On Debian, install: ${RIG_PACKAGES.join(' ')}`);
}
if (!findBrowser()) execSync('npx playwright install chromium', { stdio: 'inherit' });
