import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, openApp, startDemo } from './fixtures';

export const npm = (args, cwd) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd, encoding: 'utf8' });

/** Installs what `packageIn(folder)` names outside the checkout, runs its command, and uses the app that it serves. */
export async function useInstalled(profile, packageIn) {
  const folder = mkdtempSync(path.join(tmpdir(), 'sonde-'));
  npm(['install', '--prefer-offline', '--prefix', folder, packageIn(folder)], folder);
  expect(existsSync(path.join(folder, 'node_modules/react'))).toBe(false);
  const command = path.join(folder, 'node_modules/.bin/sonde');
  const server = spawn(command, ['--port', '0'], { cwd: tmpdir() });
  try {
    const [url, port] = /http:\/\/localhost:(\d+)/.exec(await once(server.stdout, 'data'));
    await startDemo(await openApp(await profile.newPage(), url));
    expect(await (await fetch(`${url}/THIRD-PARTY-NOTICES.txt`)).text()).toContain('uplot');
    const second = spawnSync(command, ['--port', port], { encoding: 'utf8' });
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`Port ${port} is in use`) });
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
}
