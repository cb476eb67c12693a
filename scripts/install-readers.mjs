// Installs conda-forge's DuckDB and rosbags, which read exported files back, and cantools, which decodes CAN,
// unless READERS_PYTHON has them.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { READERS_PREFIX } from '../readers/python.mjs';
import { onPath } from '../tools/browser.mjs';

// An environment from before cantools was needed is made again.
if (!existsSync(process.env.READERS_PYTHON ?? path.join(READERS_PREFIX, 'bin/cantools'))) {
  if (!onPath('micromamba'))
    throw new Error(
      'Install micromamba, or set READERS_PYTHON to the full path of a Python with duckdb, rosbags and cantools.',
    );
  const packages = ['python-duckdb=1.5.1', 'rosbags=0.11.0', 'cantools=20.6.0'];
  execFileSync('micromamba', ['create', '-y', '-q', '-p', READERS_PREFIX, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
}
