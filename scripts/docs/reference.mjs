// The manual's tables of commands, tools and fields.

import { build } from 'esbuild'

/** The built library has none of the command line, so that is compiled here. */
async function declarations() {
  const modules = [
    'cli/commands/index',
    'cli/commands/lint',
    'cli/command',
    'app/operations/index',
    'card/known-fields',
  ]
  const contents = [
    ...modules.map((name) => `export * from './src/${name}.ts'`),
    "export { offeredTo } from './src/app/parameters.ts'",
    "export { toolNameOf } from './src/report/calls.ts'",
  ].join('\n')
  const outfile = 'dist/declarations.mjs'
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  })
  return import(`../../${outfile}`)
}

const code = (text) => `\`${text}\``
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, '')}.`
const escaped = (text) => text.replace(/(`[^`]*`)|</g, (match, span) => span ?? `\\${match}`).replaceAll('|', '\\|')

function table(head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.map(escaped).join(' | ')} |`)
  return rows.length > 0 ? `${lines.join('\n')}\n\n` : ''
}

export async function referencePage() {
  const { COMMANDS, KNOWN_FIELDS, OPERATIONS, SHARED_FLAGS, lint, offeredTo, optionsOf, toolNameOf, wordsOf } =
    await declarations()

  const flagRows = (parameters) =>
    optionsOf(parameters).map(({ flags, description, argChoices = [] }) => [
      code(flags),
      description + (argChoices.length > 1 ? `: ${argChoices.map(code).join(', ')}` : ''),
    ])

  const section = ({ name, aliases = [], summary, parameters, shared }) => {
    const words = wordsOf(parameters)
    const usage = ['ouro-task-lint', ...(name === 'lint' ? [] : [name]), ...words.map((word) => word.usage)].join(' ')
    const also = aliases.length > 0 ? ` Also named ${aliases.map(code).join(', ')}.` : ''
    const heeded = optionsOf(Object.fromEntries([...new Set(shared)].map((flag) => [flag, SHARED_FLAGS[flag]])))
    const rows = [...words.map((word) => [code(word.usage), word.parameter.description]), ...flagRows(parameters)]
    return `### ${name}

${code(usage)}

${escaped(sentence(summary))}${also} It takes ${heeded.map(({ long }) => code(long)).join(', ')}.

${table(['argument', 'meaning'], rows)}`
  }

  const tools = OPERATIONS.filter(({ tool }) => tool).map(({ name, parameters, effect }) => [
    `[${code(name)}](#${name})`,
    offeredTo('mcp', parameters)
      .map(([argument]) => code(toolNameOf(argument)))
      .join(', ') || 'none',
    effect === 'reads' ? 'no' : 'yes',
  ])

  const fields = Array.from(KNOWN_FIELDS, ([name, { summary, choices = [], alias, merges }]) => [
    code(name),
    [
      choices.length > 0 && `${choices.map(code).join(', ')}.`,
      summary,
      alias && `${code(alias)} is read as this.`,
      merges === 'latest' && 'In a merge the later value wins.',
    ]
      .filter(Boolean)
      .join(' '),
  ])

  return `# Reference

<!-- Made from the operations, the commands and the table of fields by \`npm run docs\`. -->

## Commands

\`otl\` is a second name for \`ouro-task-lint\`. [Exit codes and JSON](cli.md#exit-codes) are the same for all commands.
These flags are shared, and a command that has no use for one says so in a warning:

${table(['flag', 'meaning'], flagRows(SHARED_FLAGS))}${[lint, ...COMMANDS.filter(({ hidden }) => !hidden)].map(section).join('')}## MCP tools

An argument means what the command's does, and every tool takes \`as\` and [\`cwd\`](agents.md#worktrees). In the [library](library.md) its name is in camel case: \`work_dir\` is \`workDir\`.

${table(['tool', 'arguments', 'writes'], tools)}## Fields

Only \`type\` and \`status\` are required. Any other key is your own, and is kept.

${table(['field', 'value'], fields).trimEnd()}
`
}
