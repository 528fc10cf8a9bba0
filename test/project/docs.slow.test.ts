import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { isWindows } from '../support/files.js'
import { blocksIn, expectTurn, repositoryWithCommand, turnsIn } from './manual.js'

const GUIDE = 'docs/guide.md'

test.skipIf(isWindows)("the guide's commands run from an empty folder, with the output that it shows", () => {
  const top = repositoryWithCommand()
  rmSync(top.path('.git'), { recursive: true })
  top.git('config', '--global', 'user.name', 'Sam')
  for (const turn of blocksIn(GUIDE, 'console').flatMap(turnsIn)) {
    if (turn.command.includes('plan.yaml')) top.write({ 'shop/plan.yaml': blocksIn(GUIDE, 'yaml')[0] })
    expectTurn(top, turn)
  }

  expect(top.at('shop').git('ls-files', '*.js')).toBe('pay.js\npay.test.js')
  const holders = (folder) =>
    top
      .at(folder)
      .json('list', '--status=processing')
      .cards.map(({ assignee }) => assignee)
  for (const folder of ['shop', 'agent-a', 'agent-b', 'agent-c', 'ann']) {
    expect(holders(folder), folder).toEqual(['agent-b', 'Ann'])
    expect(top.at(folder).cli().stdout, folder).toContain('health: clean')
  }
})
