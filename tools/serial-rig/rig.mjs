// Launches Chromium with pseudo-terminals plugged in as Web Serial ports.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { findBrowser, QUIET_FLAGS } from '../browser.mjs';
import { HidDevice } from './hid.mjs';
import { hex4, writeRecord } from './udev.mjs';
import { UsbDevice } from './usb.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
const INPUT_BITS = { clearToSend: 0x20, dataCarrierDetect: 0x40, ringIndicator: 0x80, dataSetReady: 0x100 };

/** The device's end of one port. */
class Device {
  /** Bytes the browser wrote. One stream for the device's life, across replugs. */
  fromBrowser = new PassThrough();
  /** Bytes for the browser to read; dropped while the port is closed or unplugged. */
  toBrowser = new PassThrough();
  /** The current pseudo-terminal. */
  path;
  #dir;
  #index;
  #wire;
  #plugs = 0;

  constructor(dir, index, options) {
    this.#dir = dir;
    this.#index = index;
    this.info = {
      name: `Rig port ${index}`,
      usbVendorId: 0x1209,
      usbProductId: index + 1,
      serialNumber: `RIG${index}`,
      lossy: false,
      ...options,
    };
  }

  #file(folder) {
    return path.join(this.#dir, folder, `${this.#index}-${this.#plugs}`);
  }
  #lines(extension) {
    return path.join(this.#dir, 'lines', `${path.basename(this.path)}.${extension}`);
  }

  write(data) {
    return this.toBrowser.write(data);
  }

  async plug() {
    if (this.#wire) return;
    const wire = (this.#wire = spawn(path.join(this.#dir, 'wire'), this.info.lossy ? ['lossy'] : []));
    this.path = String(await once(wire.stderr, 'data')).trim();
    if (!/^\/dev\/pts\/\d+$/.test(this.path)) throw new Error(`no pseudo-terminal: ${this.path}`);
    wire.stdin.on('error', () => {}); // A write may race an unplug.
    wire.stdout.pipe(this.fromBrowser, { end: false });
    this.toBrowser.pipe(wire.stdin, { end: false });

    const { name, usbVendorId, usbProductId, serialNumber } = this.info;
    const properties = {
      SUBSYSTEM: 'tty',
      DEVNAME: this.path,
      MAJOR: 136,
      MINOR: path.basename(this.path),
      ID_MODEL_ENC: name,
      ID_VENDOR_ID: hex4(usbVendorId),
      ID_MODEL_ID: hex4(usbProductId),
      ID_SERIAL_SHORT: serialNumber,
    };
    this.#plugs++;
    this.setSignals({});
    fs.writeFileSync(this.#lines('log'), '');
    writeRecord(this.#file('records'), properties);
    fs.writeFileSync(this.#file('present'), '');
  }

  async unplug() {
    const wire = this.#wire;
    if (!wire) return;
    this.#wire = undefined;
    this.toBrowser.unpipe(wire.stdin).resume();
    if (wire.kill()) await once(wire, 'exit');
    fs.rmSync(this.#file('present'), { force: true });
  }

  /** Sets what port.getSignals() returns; signals left out are low. */
  setSignals(signals) {
    const bits = Object.entries(INPUT_BITS).reduce((sum, [name, bit]) => sum + (signals[name] ? bit : 0), 0);
    fs.writeFileSync(this.#lines('new'), String(bits));
    fs.renameSync(this.#lines('new'), this.#lines('in'));
  }

  /**
   * Makes the browser's own driver code report a break or a parity error, by sending what the kernel would
   * (termios PARMRK). From then until the port reopens, a 0xFF in the data is read as such a mark too.
   */
  lineError(kind) {
    execFileSync('stty', ['-F', this.path, '-parmrk']);
    this.write(Buffer.from([0xff, 0, kind === 'break' ? 0 : 0x55]));
  }

  /** What the browser set through open() and setSignals() since the last plug, in order. */
  history() {
    return fs
      .readFileSync(this.#lines('log'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Runs a program as the device, on its stdin and stdout, until the rig closes. */
  run(command, args = [], options = {}) {
    const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'], ...options });
    child.stdin.on('error', () => {});
    child.stdout.pipe(this.toBrowser, { end: false });
    this.fromBrowser.pipe(child.stdin);
    this.fromBrowser.once('close', () => child.kill());
    return child;
  }
}

const CHOOSERS = [
  ['serial_chooser_data', Device, ['name', 'vendor_id', 'product_id', 'serial_number']],
  ['usb_chooser_data', UsbDevice, ['name', 'vendor-id', 'product-id', 'serial-number']],
  ['hid_chooser_data', HidDevice, ['name', 'vendor-id', 'product-id', 'serial-number']],
];
const KINDS = { serial: Device, usb: UsbDevice, hid: HidDevice };

// Writes the permission that picking each port in the chooser would have saved.
function grant(userDataDir, origin, devices) {
  const file = path.join(userDataDir, 'Default', 'Preferences');
  const prefs = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  const exceptions = (((prefs.profile ??= {}).content_settings ??= {}).exceptions ??= {});
  for (const [setting, chooses, keys] of CHOOSERS) {
    const chosen = devices
      .filter((device) => device instanceof chooses && device.info.granted !== false)
      .map(({ info }) => [info.name, info.usbVendorId, info.usbProductId, info.serialNumber])
      .map((values) => Object.fromEntries(keys.map((key, i) => [key, values[i]])));
    exceptions[setting] = { [`${new URL(origin).origin},*`]: { setting: { 'chosen-objects': chosen } } };
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify(prefs));
}

/** The folder with shim.so and wire. It is named after their sources, so they are compiled once. */
function compiled() {
  const sources = fs
    .readdirSync(here)
    .filter((name) => /\.[ch]$/.test(name))
    .toSorted();
  const hash = sources.reduce((sum, name) => sum.update(fs.readFileSync(path.join(here, name))), createHash('sha1'));
  const folder = path.join(here, '../../.cache/serial-rig', hash.digest('hex'));
  if (fs.existsSync(folder)) return folder;
  const scratch = `${folder}.${process.pid}`;
  fs.mkdirSync(scratch, { recursive: true });
  const cc = (...flags) => execFileSync(process.env.CC ?? 'cc', ['-O1', '-pthread', ...flags], { cwd: scratch });
  cc('-shared', '-fPIC', '-o', 'shim.so', path.join(here, 'shim.c'), path.join(here, 'usb.c'), '-ldl');
  cc('-o', 'wire', path.join(here, 'wire.c'));
  // Another test may have got there first.
  if (!fs.existsSync(folder)) fs.renameSync(scratch, folder);
  return folder;
}

/**
 * @param origin the one origin allowed to use the ports, such as http://localhost:5173
 * @param count how many default ports to make, or
 * @param ports [{ name, usbVendorId, usbProductId, serialNumber, lossy, granted }], or with kind: 'usb' or 'hid'
 * @param userDataDir a profile to keep; the default is a temporary one
 * @param start starts the browser, in place of Playwright's launchPersistentContext
 * Other options go to Playwright's launchPersistentContext.
 */
export async function launchWithSerialPorts({
  origin,
  count = 1,
  ports = Array(count).fill({}),
  userDataDir,
  start = (...options) => chromium.launchPersistentContext(...options),
  args = [],
  env = process.env,
  ...launch
}) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'serial-rig-'));
  const devices = ports.map((options, index) => new KINDS[options.kind ?? 'serial'](dir, index, options));
  let context;
  async function close() {
    await context?.close();
    for (const device of devices) {
      await device.unplug();
      device.fromBrowser.destroy();
    }
    fs.rmSync(dir, { recursive: true, force: true });
  }

  try {
    for (const folder of ['records', 'present', 'lines']) fs.mkdirSync(path.join(dir, folder));
    fs.writeFileSync(path.join(dir, 'drivers'), 'rig /dev/pts 136 0-1048575 serial\n');
    fs.cpSync(compiled(), dir, { recursive: true });
    for (const device of devices) await device.plug();

    userDataDir ??= path.join(dir, 'profile');
    grant(userDataDir, origin, devices);
    context = await start(userDataDir, {
      executablePath: findBrowser(),
      args: [...QUIET_FLAGS, ...args],
      env: {
        ...env,
        SERIAL_RIG_DIR: dir,
        LD_PRELOAD: [path.join(dir, 'shim.so'), env.LD_PRELOAD].filter(Boolean).join(':'),
      },
      ...launch,
    });
    return { context, devices, close };
  } catch (error) {
    await close();
    throw error;
  }
}
