import { logLine } from '../report/github/runner.js'
import { JSON_VERSION } from '../report/json.js'
import { printableLines } from '../text/printable.js'

export function printJson(document: object): void {
  const json = JSON.stringify({ version: JSON_VERSION, ...document }, undefined, process.stdout.isTTY ? 2 : 0)
  process.stdout.write(`${printableLines(json)}\n`)
}

export function printError(message: string): void {
  process.stderr.write(`ouro-task-lint: ${logLine(message)}\n`)
}

export function warn(message: string): void {
  printError(`warning: ${message}`)
}
