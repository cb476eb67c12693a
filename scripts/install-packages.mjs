// Runs `npm ci` unless node_modules already has what the lockfile names.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([name, { version, optional }]) => name === '' || optional || installed[name]?.version === version,
);
// Without scripts, since this package's own would build the app a second time.
if (!isCurrent) execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
