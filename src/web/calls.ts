import { execute, type Operation } from '../app/operation.js'
import { OPERATIONS } from '../app/operations/index.js'
import { PLAIN_OUTPUT, withoutCommand } from '../app/page/define-read.js'
import type { LiveBoard } from '../app/page/live-board.js'
import { PAGE_READS } from '../app/page/reads.js'
import { checkNames } from '../app/parameters.js'
import { TaskLintError } from '../errors.js'
import { unknownName } from '../text/words.js'

/** What the page needs, and no more: a new operation or parameter is out of reach until it is named here. */
export const REACHABLE: Readonly<Record<string, readonly string[]>> = {
  new: ['title', 'body', 'fields'],
  set: ['cards', 'fields', 'body', 'note', 'check', 'uncheck', 'addCheck', 'if'],
  done: ['cards', 'if'],
  reply: ['card', 'text', 'if'],
  release: ['card', 'if'],
  report: ['since'],
  lint: [],
  fix: ['id', 'option', 'safe', 'dryRun'],
  undo: ['run'],
  log: ['card', 'limit'],
  card: ['card'],
  file: ['card', 'file'],
  search: ['query'],
  find: ['card'],
  work: ['tip'],
}

const OFFERED: readonly Operation[] = [...OPERATIONS, ...PAGE_READS].filter(({ name }) => name in REACHABLE)

/** The operation's JSON, with its warnings. */
export async function callOperation(board: LiveBoard, name: string, args: unknown): Promise<object> {
  const operation = OFFERED.find((one) => one.name === name)
  if (!operation) throw new TaskLintError('not-found', unknownName('operation', name, Object.keys(REACHABLE)))
  checkNames('argument', args, REACHABLE[name] ?? [])
  const { warnings = [], ...json } = (await execute(operation, args, board.caller()).async()).json(PLAIN_OUTPUT)
  if ('run' in json && !('dryRun' in json && json.dryRun)) await board.sendChanges()
  return { ...json, warnings: warnings.map(withoutCommand).filter(Boolean) }
}
