// Fetches into .cache the independent programs that a suite tests against: node scripts/install-programs.mjs readers|servers
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { READERS_PREFIX, READERS_PYTHON } from '../readers/python.mjs';
import { onPath } from '../tools/browser.mjs';
import { BUSYBOX, BUSYBOX_FOLDER, MICROPYTHON, MICROPYTHON_PREFIX } from '../tools/consoles.mjs';
import { PYMODBUS_PREFIX, PYMODBUS_PYTHON } from '../tools/modbusServer.mjs';
import { DEBIAN_FOLDER, MOSQUITTO, WEBSOCKIFY, WEBSOCKIFY_PREFIX } from '../tools/networkServers.mjs';
import { LLAMA_PREFIX, LLAMA_SERVER } from '../tools/tiny-model/server.mjs';

/** `variable` is the one that names a copy which is already installed. */
function fromCondaForge(program, prefix, variable, packages) {
  if (existsSync(program)) return;
  if (!onPath('micromamba'))
    throw new Error(`Install micromamba, or set ${variable} to a full path. It needs: ${packages}.`);
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages.split(' ')], {
    stdio: 'inherit',
  });
}

/** Unpacked, with the libraries that this machine lacks, so that no service is started and no root is needed. */
function fromDebian(program, folder, packages) {
  if (existsSync(program)) return;
  if (!onPath('apt-get')) throw new Error(`These tests need Debian or Ubuntu, for: ${packages}.`);
  mkdirSync(folder, { recursive: true });
  const needed = execSync(`apt-get -s --no-install-recommends install ${packages}`, { encoding: 'utf8' });
  const libraries = needed.match(/(?<=^Inst )lib\S+/gm) ?? [];
  const unpack = 'for each in *.deb; do dpkg -x $each .; done && { [ -d bin ] || ln -s usr/bin bin; }';
  execSync(`apt-get -qq download ${packages} ${libraries.join(' ')} && ${unpack}`, { cwd: folder, stdio: 'inherit' });
}

const SUITES = {
  readers() {
    fromCondaForge(
      READERS_PYTHON,
      READERS_PREFIX,
      'READERS_PYTHON',
      'python-duckdb=1.5.1 rosbags=0.11.0 cantools=20.6.0',
    );
  },
  servers() {
    fromCondaForge(LLAMA_SERVER, LLAMA_PREFIX, 'LLAMA_SERVER', 'llama.cpp=9222=cpu*');
    fromCondaForge(MICROPYTHON, MICROPYTHON_PREFIX, 'MICROPYTHON', 'micropython=1.29');
    fromCondaForge(PYMODBUS_PYTHON, PYMODBUS_PREFIX, 'PYMODBUS_PYTHON', 'pymodbus=3.11.4');
    fromCondaForge(WEBSOCKIFY, WEBSOCKIFY_PREFIX, 'WEBSOCKIFY', 'websockify=0.13.0');
    fromDebian(BUSYBOX, BUSYBOX_FOLDER, 'busybox');
    // conda-forge's Mosquitto is built without WebSockets.
    fromDebian(MOSQUITTO, DEBIAN_FOLDER, 'mosquitto mosquitto-clients inetutils-telnetd');
  },
};

SUITES[process.argv[2]]();
