import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const UNIT_FOLDERS = ['src', 'eval', 'fuzz'];
const unitTests = UNIT_FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.test.ts') ? `${folder}/${name}`.replaceAll('\\', '/') : [],
  ),
);
/** Loading the app anew for each file takes a third of the run, so only the files that change globals get that. */
const apart = unitTests.filter((file) =>
  /\bvi\.(mock|stub|useFake|spyOn)|globalThis|openDB|testing\/(instrument|attachDevice)/.test(
    readFileSync(file, 'utf8'),
  ),
);

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // By default one core is left idle, which on two is half.
    maxWorkers: '100%',
    // V8 falls into this mode once it has compiled many patterns, so results would vary with the order of the files.
    execArgv: ['--no-regexp-optimization'],
    projects: [
      { extends: true, test: { name: 'unit', include: unitTests, exclude: apart, isolate: false } },
      { extends: true, test: { name: 'unit-apart', include: apart } },
      { extends: true, test: { name: 'corpus', include: ['corpus/*.test.ts'] } },
      { extends: true, test: { name: 'readers', include: ['readers/*.test.ts'] } },
    ],
  },
});
