import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';

const BREACHES = {
  'src/core/series/up.ts': "export * from '../../commands/all';",
  'src/agent/screen.ts': "export * from '../ui/app';",
  'src/storage/react.ts': "export * from 'react';",
  'src/ui/shell/wiring.ts': "export * from '../../app/createApp';",
  'src/ui/direct.ts': "export * from '../storage/shelf';",
  'src/links/single.ts': 'export const shared = new EventTarget();',
};

test('the linter catches each kind of breach of the layers', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'layers-'));
  for (const file of ['.oxlintrc.json', 'tools/lintRules.mjs']) cpSync(file, path.join(folder, file));
  for (const [file, code] of Object.entries(BREACHES)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), code);
  }
  const { stdout } = spawnSync(process.execPath, [path.resolve('node_modules/oxlint/bin/oxlint'), '--format=json'], {
    cwd: folder,
    encoding: 'utf8',
  });
  rmSync(folder, { recursive: true });
  const caught = JSON.parse(stdout).diagnostics.filter(({ code }) => /no-restricted-imports|no-singletons/.test(code));
  expect(new Set(caught.map(({ filename }) => filename))).toEqual(new Set(Object.keys(BREACHES)));
});
