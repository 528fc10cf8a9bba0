import { defineConfig } from 'vitest/config'

// Many tests start real processes; the limit only has to catch a hang.
export default defineConfig({ test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 300_000 } })
