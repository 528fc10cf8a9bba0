// Reads the manual's examples, and runs them as they are printed.

import { readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect } from 'vitest'
import { CLI } from '../support/cli.js'
import { PROJECT, tempFolder } from '../support/files.js'
import { makeRepository } from '../support/git.js'

export const read = (page) => readFileSync(join(PROJECT, page), 'utf8')

export const blocksIn = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code)

/** An empty repository, with the command on PATH. */
export function repositoryWithCommand() {
  const bin = tempFolder()
  for (const name of ['ouro-task-lint', 'otl']) symlinkSync(CLI, join(bin, name))
  return makeRepository().with({ PATH: bin + delimiter + process.env.PATH })
}

/** Each command of a `console` block, with the folder that its prompt names and the output that is shown. */
export function turnsIn(block) {
  return block.split(/^(?=[\w-]*\$ )/m).map((turn) => {
    const [, folder, command, shown] = /^([\w-]*)\$ (.*?)\n(.*)/s.exec(turn)
    return { folder, command, shown }
  })
}

/** `…` stands for any lines, and a card's time may differ. A command with no output shown has to succeed. */
export function expectTurn(top, { folder, command, shown }) {
  const { status, stdout } = top.at(folder).run('sh', '-ec', `exec 2>&1\n${command}`)
  if (!shown) return expect(status, `${command}\n${stdout}`).toBe(0)
  const pattern = shown
    .replace(/[[\]().*+?^$|\\{}]/g, '\\$&')
    .replace(/\d{4}-\d\d-\d\d-\d{4}/g, '[\\d-]+')
    .replaceAll('…\n', '(?:.*\n)+')
  expect(stdout, command).toMatch(new RegExp(`^${pattern}$`))
}
