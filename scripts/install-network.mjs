// Fetches the servers for the network tests into .cache: conda-forge's websockify, and Debian's Mosquitto and telnetd.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { onPath } from '../tools/browser.mjs';
import { DEBIAN_FOLDER, MOSQUITTO, TELNETD, WEBSOCKIFY, WEBSOCKIFY_PREFIX } from '../tools/networkServers.mjs';

if (!existsSync(WEBSOCKIFY)) {
  if (!onPath('micromamba')) throw new Error('Install micromamba, or set WEBSOCKIFY to the full path of a websockify.');
  const packages = ['websockify=0.13.0'];
  execFileSync('micromamba', ['create', '-y', '-q', '-p', WEBSOCKIFY_PREFIX, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
}

// conda-forge's Mosquitto is built without WebSockets.
if (!existsSync(MOSQUITTO) || !existsSync(TELNETD)) {
  if (!onPath('apt-get')) throw new Error('The tests of MQTT and Telnet need Debian or Ubuntu, for their servers.');
  mkdirSync(DEBIAN_FOLDER, { recursive: true });
  const programs = 'mosquitto mosquitto-clients inetutils-telnetd';
  // The libraries that this machine lacks.
  const needed = execSync(`apt-get -s --no-install-recommends install ${programs}`, { encoding: 'utf8' });
  const libraries = needed.match(/(?<=^Inst )lib\S+/gm) ?? [];
  execSync(`apt-get -qq download ${programs} ${libraries.join(' ')} && for each in *.deb; do dpkg -x $each .; done`, {
    cwd: DEBIAN_FOLDER,
    stdio: 'inherit',
  });
}
