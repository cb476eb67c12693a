import { defineConfig } from '@playwright/test';

/** The eight jobs again. Their names tell `support/hands.ts` how to work the controls. */
const JOBS = { testMatch: 'jobs.spec.ts', grepInvert: /@no-hands/, timeout: 120_000 };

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
    { name: 'keyboard', ...JOBS, use: { colorScheme: 'dark' } },
    { name: 'phone', ...JOBS, use: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true } },
    { name: 'soak', testMatch: 'soak/*.spec.ts', timeout: 240_000 },
    { name: 'corpus', testMatch: 'corpus/*.spec.ts' },
    { name: 'servers', testMatch: 'servers/*.spec.ts', timeout: 180_000 },
  ],
});
