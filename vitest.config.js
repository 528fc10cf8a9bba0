import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'

/** The files that run npm take the longest, and would otherwise start last as they are short. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const runsNpm = ({ moduleId }) => Number(/(?:package|steps)\.test\.ts$/.test(moduleId))
    return (await super.sort(files)).sort((a, b) => runsNpm(b) - runsNpm(a))
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Most tests wait for a process of their own or for the registry, so fewer workers would leave a core idle.
    maxWorkers: '150%',
    sequence: { sequencer: SlowFirst },
    // Loading the source anew for each file takes a tenth of the run.
    isolate: false,
    // Node loads these certificates at each start, which can take longer than a lint. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: '', NPM_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    // These only have to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
