import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  forbidOnly: true,
  fullyParallel: true,
  // Tests that watch a clock or a frame rate need the cores to themselves.
  workers: 1,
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
