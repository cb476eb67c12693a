import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  forbidOnly: true,
  fullyParallel: true,
  // With more, a browser may not get to read a port that drops what is not read.
  workers: 2,
  // Two browsers share two cores. A test that needs its second try is listed as flaky.
  retries: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: 'list',
  projects: [
    { name: 'app', testIgnore: ['servers/**', 'corpus/**', 'soak/**'] },
    { name: 'soak', testMatch: 'soak/*.spec.ts', timeout: 240_000 },
    { name: 'corpus', testMatch: 'corpus/*.spec.ts' },
    { name: 'servers', testMatch: 'servers/*.spec.ts', timeout: 180_000 },
  ],
});
