import { defineConfig } from 'vitest/config'

const SLOW = 'test/**/*.slow.test.ts'
const BROWSER = 'test/browser/**/*.test.ts'
const AGENTS = 'test/clients/**/*.test.ts'

const suite = (name, include, exclude = []) => ({ extends: true, test: { name, include: [include], exclude } })

export default defineConfig({
  test: {
    projects: [
      suite('quick', 'test/**/*.test.ts', [SLOW, BROWSER, AGENTS]),
      suite('slow', SLOW),
      suite('browser', BROWSER),
      suite('agents', AGENTS),
    ],
    // Most tests wait for a process of their own or for the registry, so fewer workers would leave a core idle.
    maxWorkers: '150%',
    // Loading the source anew for each file takes a tenth of the run.
    isolate: false,
    // Node loads these certificates at each start, which can take longer than a lint. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: '', NPM_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '', OURO_TASK_AS: '' },
    // These only have to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
