// The cards that the journal's runs have written. It only reads.

import { readFileSync, statSync } from 'node:fs'
import type { FormerFile } from '../board/history.js'
import type { Document } from '../card/document.js'
import { ARCHIVE, COLLECTIONS } from '../card/format.js'
import { pathsOf, type Step } from '../snapshot/edits.js'
import { append, cached, type Group, unique } from '../text/collect.js'
import { Run } from './write/journal.js'
import { StateDir } from './write/state-dir.js'

export interface WrittenVersion extends FormerFile {
  /** In milliseconds since 1970. */
  readonly time: number
  /** Whether the runs that led to it started from this content, or wrote it. */
  follows(document: Document): boolean
}

const CARD_PATH = `(?:${ARCHIVE}/)?(?:${COLLECTIONS.join('|')})/([^"/]+)\\.md`
/** In a record's JSON, where a card's own quotes are escaped. It spares decoding the runs of other cards. */
const RECORDED_PATH = new RegExp(`"(?:path|from|to)":"${CARD_PATH}"`, 'g')
const WHOLE_PATH = new RegExp(`^${CARD_PATH}$`)

export class JournalVersions {
  #runs: readonly Run[] | undefined
  #indexed = 0
  /** Newest first. */
  readonly #byStem = new Map<string, Group<Run>>()
  readonly #steps = new Map<Run, readonly Step[]>()

  constructor(private readonly root: string) {}

  /** What one of the latest `count` runs left of a card. Nothing if it took the card away, or made it something else. */
  of(stem: string, count: number): WrittenVersion | undefined {
    this.#index(count)
    const runs = this.#byStem.get(stem)
    if (!runs) return undefined
    const isOwn = (path: string): boolean => WHOLE_PATH.exec(path)?.[1] === stem
    const stepsIn = (run: Run): Step[] =>
      cached(this.#steps, run, () => run.tryRead()?.steps ?? []).filter((step) => pathsOf(step).some(isOwn))
    const last = stepsIn(runs[0]).at(-1)
    const path = last && pathsOf(last).at(-1)
    const document = last && contentsOf(last).at(-1)
    if (!path || !isOwn(path) || !document?.frontmatter?.meansCard) return undefined
    return {
      path,
      document,
      time: statSync(runs[0].recordFile).mtimeMs,
      follows: (earlier) =>
        runs.some((run) =>
          stepsIn(run)
            .flatMap(contentsOf)
            .some((one) => earlier.equals(one)),
        ),
    }
  }

  #index(count: number): void {
    this.#runs ??= Run.all(new StateDir(this.root))
    for (const run of this.#runs.slice(this.#indexed, count)) {
      this.#indexed++
      const text = run.exists ? readFileSync(run.recordFile, 'utf8') : ''
      const stems = Array.from(text.matchAll(RECORDED_PATH), ([, stem = '']) => stem)
      for (const stem of unique(stems)) append(this.#byStem, stem, run)
    }
  }
}

function contentsOf(step: Step): (Document | undefined)[] {
  return step.kind === 'write' ? [step.before, step.after] : step.kind === 'move' ? [step.holds] : []
}
