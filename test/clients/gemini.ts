import { join } from 'node:path'
import { after } from './model.js'
import { INSTALLED } from './pins.mjs'

export const gemini = {
  name: 'gemini',
  setUp: (url, top, folder) => ({
    command: [join(INSTALLED, 'node_modules/@google/gemini-cli/bundle/gemini.js')],
    // Headless, it has no shell and no editor unless the person allows them. Neither word covers an MCP tool.
    flags: ['--model=gemini-2.5-flash', '--allowed-tools=run_shell_command(ouro-task-lint),replace', '--prompt'],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none' },
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
      '.gemini/trustedFolders.json': JSON.stringify({ [top]: 'TRUST_FOLDER', [folder]: 'TRUST_FOLDER' }),
    },
  }),
  tool: (name, args) => ({ name: `mcp_ouro-task-lint_${name}`, args }),
  shell: (command) => ({ name: 'run_shell_command', args: { command } }),
  replace: (file_path, old_string, new_string) => ({
    name: 'replace',
    args: { file_path, old_string, new_string, instruction: 'Replace it.' },
  }),
  api: {
    plainReply: (url) => url.includes(':countTokens') && { totalTokens: 1 },
    hasTools: ({ tools }) => tools?.length > 0,
    sinceLastCall: ({ contents }) => after(contents, ({ role }) => role === 'model'),
    reply: (call) => [
      {
        candidates: [
          {
            content: { role: 'model', parts: [call ? { functionCall: call } : { text: 'Done.' }] },
            finishReason: 'STOP',
          },
        ],
      },
    ],
  },
}
