// Installs conda-forge's pymodbus for the Modbus tests, unless PYMODBUS_PYTHON has it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { onPath } from '../tools/browser.mjs';
import { PYMODBUS_PREFIX, PYMODBUS_PYTHON } from '../tools/modbusServer.mjs';

if (!existsSync(PYMODBUS_PYTHON)) {
  if (!onPath('micromamba'))
    throw new Error('Install micromamba, or set PYMODBUS_PYTHON to the full path of a Python with pymodbus 3.11.');
  execFileSync('micromamba', ['create', '-y', '-q', '-p', PYMODBUS_PREFIX, '-c', 'conda-forge', 'pymodbus=3.11.4'], {
    stdio: 'inherit',
  });
}
