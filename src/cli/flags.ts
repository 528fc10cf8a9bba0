import type { PresetName } from '../config/config.js'
import type { FailOn } from '../engine/fail-on.js'

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const

/** 2, for a run that could not do its job, is a thrown error. */
export type ExitCode = 0 | 1

export interface Flags {
  readonly format: (typeof FORMATS)[number]
  readonly failOn: FailOn
  readonly root?: string
  readonly preset?: PresetName
  readonly dryRun?: true
  readonly quiet?: true
  readonly verbose?: true
  readonly fix?: 'safe'
  readonly staged?: true
  readonly since?: string
  readonly option?: number
  readonly rule?: string
  readonly safe?: true
  readonly interactive?: true
  readonly keepChanged?: true
  readonly full?: true
  readonly husky?: true
  readonly warn?: true
}
