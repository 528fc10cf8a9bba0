import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Most tests wait for a process of their own, so the default of one worker fewer than cores leaves a core idle.
    maxWorkers: '100%',
    // These only have to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
