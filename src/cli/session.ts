import { join } from 'node:path'
import picocolors from 'picocolors'
import { join as shellJoin } from 'shlex'
import type { Linter, Report } from '../engine/run.js'
import { today } from '../io/clock.js'
import { diskSnapshot } from '../io/disk.js'
import { realPath, relativePath } from '../io/paths.js'
import { findRoot, requireRoot } from '../io/root.js'
import { createLinter } from '../linter.js'
import type { Findings } from '../report/github/findings.js'
import { JSON_VERSION } from '../report/json.js'
import type { OutputContext } from '../report/output.js'
import { printable, printableLines } from '../text/printable.js'
import type { Flags } from './flags.js'
import { invocation, isInHook } from './invocation.js'
import { printGithub, printSarif } from './workflow.js'

/** One command's board, and how to speak of it from the current folder. */
export class Session implements OutputContext {
  readonly linter: Linter
  // Not picocolors' own test, which colours any output under CI or on Windows.
  readonly colors = picocolors.createColors(
    !process.env.NO_COLOR && Boolean(process.stdout.isTTY) && process.env.TERM !== 'dumb',
  )
  #words: { before: string[]; after: string[] } | undefined

  constructor(
    readonly flags: Flags,
    readonly root = requireRoot(flags.root),
  ) {
    this.linter = createLinter({ today: today(), preset: flags.preset })
  }

  lint(): Report {
    return this.linter(diskSnapshot(this.root))
  }

  readonly path = (target: string): string => {
    const file = join(this.root, target)
    const path = relativePath(process.cwd(), file) || '.'
    return path.startsWith('../../../') ? file : path
  }

  command(...args: string[]): string {
    this.#words ??= { before: invocation(), after: this.#flagsToRepeat() }
    return printable(shellJoin([...this.#words.before, ...args, ...this.#words.after]))
  }

  /** Prints the form that was asked for, and works out only that one. */
  print(forms: { text(): string; json(): object; findings?: Omit<Findings, 'root'> }): void {
    const { format } = this.flags
    if (format === 'json') printJson({ root: this.path(''), ...forms.json() })
    else if (format === 'github' && forms.findings) printGithub(this, forms.findings, forms.text())
    else if (format === 'sarif' && forms.findings) printSarif(this, forms.findings)
    else process.stdout.write(forms.text())
  }

  #flagsToRepeat(): string[] {
    const nearest = findRoot(process.cwd())
    const isImplied = !isInHook() && nearest && realPath(nearest) === this.root
    const root = isImplied ? [] : [`--root=${isInHook() ? this.root : this.path('')}`]
    return this.flags.preset ? [...root, `--preset=${this.flags.preset}`] : root
  }
}

export function printJson(document: object): void {
  const json = JSON.stringify({ version: JSON_VERSION, ...document }, undefined, process.stdout.isTTY ? 2 : 0)
  process.stdout.write(`${printableLines(json)}\n`)
}
