import { join } from 'node:path'
import { after } from './model.js'
import { INSTALLED } from './pins.mjs'

/** Its default model calls every tool from a script. */
const script = (code) => ({ name: 'exec', input: code })
const toolName = (name) => `tools.mcp__ouro_task_lint__${name}`

export const codex = {
  name: 'codex',
  setUp: (url, top) => ({
    command: [join(INSTALLED, 'node_modules/@openai/codex/bin/codex.js'), 'exec'],
    // A person trusts them in /hooks, which a headless session does not have.
    flags: ['--dangerously-bypass-hook-trust'],
    env: { MODEL_KEY: 'none' },
    files: {
      '.codex/config.toml': `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
# The repository is in the temporary folder, which would otherwise be all writable.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "MODEL_KEY"
wire_api = "responses"

[projects.${JSON.stringify(top)}]
trust_level = "trusted"
`,
    },
  }),
  /** It does not wait for its servers before the first turn. */
  hasServer: script(`text(typeof ${toolName('claim')} === 'function')`),
  tool: (name, args) => script(`text((await ${toolName(name)}(${JSON.stringify(args)})).content[0].text)`),
  shell: (cmd) => script(`text((await tools.exec_command(${JSON.stringify({ cmd, yield_time_ms: 30_000 })})).output)`),
  replace(file, from, to) {
    const patch = ['*** Begin Patch', `*** Update File: ${file}`, '@@', `-${from}`, `+${to}`, '*** End Patch']
    return script(`text(await tools.apply_patch(${JSON.stringify(patch.join('\n'))}))`)
  },
  api: {
    hasTools: () => true,
    sinceLastCall: ({ input }) => after(input, ({ type }) => type === 'custom_tool_call'),
    reply(call) {
      const item = call
        ? { type: 'custom_tool_call', call_id: call.id, name: call.name, input: call.input }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
      const response = { id: `response_${call?.id}` }
      return [
        { type: 'response.created', response },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response },
      ]
    },
  },
}
