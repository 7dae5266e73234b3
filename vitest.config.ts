import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['src/**/*.test.ts', 'fuzz/**/*.test.ts'], testTimeout: 60_000, maxWorkers: 2 },
});
