import { InvalidArgumentError, Option } from 'commander'
import { PRESET_NAMES, type PresetName } from '../contract.js'
import { FAIL_ON, type FailOn } from '../engine/fail-on.js'
import { invalidInput } from '../errors.js'

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const

/** 2, for a run that could not do its job, is a thrown error. */
export type ExitCode = 0 | 1

/** The flags that several commands share. */
export interface Flags {
  readonly format: (typeof FORMATS)[number]
  readonly failOn: FailOn
  /** Each `--root`, in order. */
  readonly root?: readonly string[]
  readonly preset?: PresetName
  readonly dryRun?: true
  readonly quiet?: true
  readonly verbose?: true
}

export interface CommandSpec<Own extends Flags = Flags> {
  /** With its arguments, as commander writes them: `show <card>`. */
  readonly usage: string
  readonly summary: string
  /** What each argument is, by name. */
  readonly args?: Readonly<Record<string, string>>
  /** The shared flags that it heeds. The others are accepted with a warning, and left out of its help. */
  readonly shared: readonly (keyof Flags)[]
  options?(): Option[]
  /** `args` has the arguments in order, as they were given. */
  run(flags: Own, args: string[]): ExitCode | Promise<ExitCode>
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value]
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

export function sharedOptions(formats: readonly string[]): Option[] {
  return [
    new Option('--root <dir>', 'the task root (default: the nearest one)').argParser(collect),
    new Option('--dry-run', 'print the diff and write nothing'),
    new Option('--format <format>', 'how to report (default: text)').choices(formats),
    new Option('--preset <name>', 'the rules to run').choices(PRESET_NAMES),
    new Option('--fail-on <level>', 'what makes it exit 1 (default: live)').choices(FAIL_ON),
    new Option('--quiet', 'list live issues only'),
    new Option('--verbose', 'list everything, without summing up'),
  ]
}

export const usageError = invalidInput

/** For a command that works on one board. */
export function onlyRoot({ root = [] }: Flags): string | undefined {
  if (new Set(root).size > 1) throw usageError('this command takes one --root')
  return root[0]
}
