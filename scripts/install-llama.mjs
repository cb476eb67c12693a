// Installs conda-forge's llama.cpp for the real-server tests, unless LLAMA_SERVER names one.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { onPath } from '../tools/browser.mjs';
import { LLAMA_PREFIX, LLAMA_SERVER } from '../tools/tiny-model/server.mjs';

if (!existsSync(LLAMA_SERVER)) {
  if (!onPath('micromamba'))
    throw new Error('Install micromamba, or set LLAMA_SERVER to the full path of a llama-server.');
  execFileSync('micromamba', ['create', '-y', '-q', '-p', LLAMA_PREFIX, '-c', 'conda-forge', 'llama.cpp=9222=cpu*'], {
    stdio: 'inherit',
  });
}
