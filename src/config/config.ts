import { parseYaml } from '../card/yaml.lazy.js'
import { PRESET_NAMES, type PresetName } from '../contract.js'
import { TaskLintError } from '../errors.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { selfAndAncestors } from '../text/paths.js'
import { didYouMean, quoted, unknownName } from '../text/words.js'
import { matcherFor } from './glob.lazy.js'

/** The first that exists is read. */
export const CONFIG_FILES = ['.ouro-task-lint.yaml', '.ouro-task-lint.yml']

export const REMOTE_NAME = /^\w[\w.-]*$/

export const LEVELS = ['off', 'live', 'migration'] as const
export type Level = (typeof LEVELS)[number]

export interface Config {
  readonly preset: PresetName
  readonly levels: ReadonlyMap<string, Level>
  ignores(path: string): boolean
  /** What is doubtful in it, and stops nothing. */
  readonly warnings: readonly string[]
}

export const DEFAULT_CONFIG: Config = { preset: 'recommended', levels: new Map(), ignores: () => false, warnings: [] }

/** The board's configuration, from the same source as its cards. `codes` are those of the known rules. */
export function readConfig(snapshot: Snapshot, codes: readonly string[]): Config {
  const path = CONFIG_FILES.find((name) => kindOf(snapshot, name))
  if (!path) return DEFAULT_CONFIG
  const document = kindOf(snapshot, path) === 'file' ? snapshot.read(path) : undefined
  try {
    if (!document?.editable) throw new Error('it must be a regular file in UTF-8, of 1 MiB at most')
    const config = toConfig(parseYaml(document.text))
    // It may be a team's own rule, which only their own program loads.
    const unknown = [...config.levels.keys()].filter((code) => !codes.includes(code))
    return {
      ...config,
      warnings: unknown.map(
        (code) => `${path}: unknown rule code ${quoted(code)} is ignored${didYouMean(code, codes)}`,
      ),
    }
  } catch (error) {
    const [cause = ''] = (error as Error).message.split('\n')
    throw new TaskLintError('invalid-config', `${path}: ${cause.replace(/:$/, '')}`)
  }
}

/** The remote that a configuration's text names. A fault in another setting does not matter here. */
export function syncIn(text: string): string | undefined {
  return text.includes('sync') ? remoteNameOf(new Map(entriesOf(parseYaml(text), 'the file')).get('sync')) : undefined
}

function remoteNameOf(value: unknown): string | undefined {
  if (isBlank(value) || value === 'false') return undefined
  if (typeof value === 'string' && value !== 'true' && REMOTE_NAME.test(value)) return value
  throw new Error('sync must be the name of a remote, such as origin, and not a URL or a path')
}

function toConfig(data: unknown): Omit<Config, 'warnings'> {
  const settings = new Map(entriesOf(data, 'the file'))
  for (const key of settings.keys()) choice('key', key, ['preset', 'rules', 'ignore', 'sync'])
  remoteNameOf(settings.get('sync'))
  const levels = entriesOf(settings.get('rules'), 'rules').map(([code, level]): [string, Level] => [
    code,
    choice(`level for ${code}`, level === 'false' ? 'off' : level, LEVELS),
  ])
  const globs = globsOf(settings.get('ignore'))
  const matches = globs.length > 0 ? matcherFor(globs) : undefined
  const preset = settings.get('preset')
  return {
    preset: isBlank(preset) ? DEFAULT_CONFIG.preset : choice('preset', preset, PRESET_NAMES),
    levels: new Map(levels),
    ignores: (path) => matches !== undefined && [...selfAndAncestors(path)].some((place) => matches(place.normalize())),
  }
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '' || value === 'null' || value === '~'
}

function entriesOf(value: unknown, what: string): [string, unknown][] {
  if (isBlank(value)) return []
  if (typeof value !== 'object' || Array.isArray(value)) throw new Error(`${what} must hold "key: value" lines`)
  return Object.entries(value as object)
}

function choice<Word extends string>(what: string, value: unknown, words: readonly Word[]): Word {
  const word = words.find((candidate) => candidate === value)
  if (word) return word
  throw new Error(unknownName(what, typeof value === 'string' ? value : JSON.stringify(value), words))
}

function globsOf(value: unknown): string[] {
  return (isBlank(value) ? [] : [value].flat()).map((glob) => {
    if (typeof glob !== 'string' || glob === '') throw new Error('ignore must be a list of patterns')
    // picomatch would take it for "everything else", and silence the whole board.
    if (glob.startsWith('!')) throw new Error('an ignore pattern cannot start with "!"')
    return glob.normalize().replace(/^\.?\/|\/$/g, '')
  })
}
