import { join } from 'node:path'
import { after } from './model.js'
import { INSTALLED } from './pins.mjs'

/** The one that its install script would choose for any processor of this kind. */
const BUILD = process.arch === 'x64' ? 'linux-x64-baseline' : `linux-${process.arch}`

export const opencode = {
  name: 'opencode',
  setUp: (url) => ({
    command: [join(INSTALLED, `node_modules/opencode-${BUILD}/bin/opencode`), 'run'],
    flags: ['--model=scripted/one'],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        provider: {
          scripted: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { one: {} } },
        },
      }),
    },
  }),
  tool: (name, args) => ({ name: `ouro-task-lint_${name}`, args }),
  shell: (command) => ({ name: 'bash', args: { command, description: 'Runs it' } }),
  replace: (filePath, oldString, newString) => ({ name: 'edit', args: { filePath, oldString, newString } }),
  api: {
    hasTools: ({ tools }) => tools?.length > 0,
    sinceLastCall: ({ messages }) => after(messages, ({ role }) => role === 'assistant'),
    reply(call) {
      const called = call && { name: call.name, arguments: JSON.stringify(call.args) }
      const delta = call
        ? { tool_calls: [{ index: 0, id: call.id, type: 'function', function: called }] }
        : { content: 'Done.' }
      return [{ choices: [{ index: 0, delta, finish_reason: call ? 'tool_calls' : 'stop' }] }, '[DONE]']
    },
  },
}
