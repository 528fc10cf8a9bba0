import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const PINS = { '@google/gemini-cli': '0.72.0', '@openai/codex': '0.177.3', 'opencode-ai': '1.19.5' }

/** The folder that they are installed in. */
export const INSTALLED = resolve(
  process.env.OTL_TEST_CLIENTS || fileURLToPath(new URL('../../.cache/agent-clients', import.meta.url)),
)
