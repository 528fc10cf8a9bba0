import { expect, test } from 'vitest'
import { cardWith, DOMAIN_CARD, KEYS_CARD } from '../../src/engine/example.js'
import { isWindows } from '../support/files.js'
import { project } from './products.js'

test.skipIf(isWindows)('the commands that AGENTS.md teaches work as it gives them', async () => {
  const repository = (await project(['agents-md'], 'ops/the board')).seed({
    [`ops/the board/${KEYS_CARD}`]: `${cardWith()}\n- [ ] Revoke the old key\n`,
    [`ops/the board/${DOMAIN_CARD}`]: cardWith(),
  })
  const block = repository.read('AGENTS.md')
  const [, template] = /`(ouro-task-lint COMMAND.*?)`/.exec(block)
  const values = { CARD: 'rotate-keys', TEXT: 'Checked.', ITEM: '1', 'field=value': 'priority=high' }
  const commands = [
    ['claim CARD'],
    ['claim --next'],
    ['new "Title" --body TEXT'],
    ['set CARD field=value', '--note TEXT', '--check ITEM'],
    ['list --ready'],
    ['show CARD'],
    ['ask CARD "Question"'],
    ['release CARD'],
    ['submit CARD --note TEXT'],
    ['done CARD --note TEXT'],
    ['log --since yesterday'],
    ['fix'],
  ]
  for (const parts of commands) {
    for (const part of parts) expect(block).toContain(`\`${part}\``)
    const words = parts.join(' ').replace(/CARD|TEXT|ITEM|field=value/g, (name) => values[name])
    expect(repository.run('sh', '-c', template.replace('COMMAND', words)), words).toMatchObject({ status: 0 })
  }
  expect(repository.read(`ops/the board/archive/${KEYS_CARD}`)).toMatch(/priority: high.*- \[x\] Revoke.*Checked\./s)
})
