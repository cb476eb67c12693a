import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // By default one core is left idle, which on two is half.
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'unit', include: ['{src,eval,fuzz}/**/*.test.ts'] } },
      { extends: true, test: { name: 'corpus', include: ['corpus/*.test.ts'] } },
      { extends: true, test: { name: 'readers', include: ['readers/*.test.ts'] } },
    ],
  },
});
