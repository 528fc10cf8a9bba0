import { boardJson, compactBoard, fullBoard } from '../report/board.js'
import type { ExitCode, Flags } from './flags.js'
import { Session } from './session.js'

export function boardCommand(flags: Flags): ExitCode {
  const session = new Session(flags)
  const report = session.lint()
  session.print({ text: () => (flags.full ? fullBoard(report) : compactBoard(report)), json: () => boardJson(report) })
  return 0
}
