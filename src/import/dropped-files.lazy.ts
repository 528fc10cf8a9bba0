// Other tools' task files that lie in a collection. A board with none never loads this.

import type { Board } from '../board/board.js'
import type { Document } from '../card/document.js'
import { groupBy } from '../text/collect.js'
import { folderOf } from '../text/paths.js'
import { earlierCards } from './earlier-cards.js'
import type { Format } from './formats.js'
import { type Naming, recognise } from './same-source.js'
import { sourceFile } from './source.js'
import { type Conversion, readSources, toCards } from './to-cards.js'

export interface DroppedFile {
  readonly path: string
  readonly document: Document
  readonly format: Format
  /** None for a file that holds many tasks. */
  readonly id?: string
}

/** A dropped file is often a copy, so that the source of earlier cards is still there says nothing. */
const NAMING: Naming = { isThere: () => false }

/** An import leaves its source as it is, so the files that it has read are still there. */
export function notYetImported(board: Board, files: readonly DroppedFile[]): DroppedFile[] {
  return [...groupBy(files, (file) => file.format)].flatMap(([format, group]) => {
    const identities = group.map((file) => {
      const field = (key: string): string | undefined => file.document.frontmatter?.intendedValue(key)
      return {
        file,
        id: file.id ?? '',
        title: field('title') ?? '',
        created: field('created_date') ?? field('created_at'),
      }
    })
    const { matches } = recognise(board, { format, name: folderOf(group[0].path) }, identities, NAMING)
    const hasNewTasks = (file: DroppedFile): boolean => {
      const { cards, damaged } = cardsFrom(board, [file])
      // What we cannot read whole here is judged by whether `import` has read anything of its kind.
      return cards.length > 0 || (damaged.length > 0 && !board.once(earlierCards).some((one) => one.format === format))
    }
    return identities.flatMap((one) => ((one.id ? !matches.has(one) : hasNewTasks(one.file)) ? one.file : []))
  })
}

export function cardsFrom(board: Board, files: readonly DroppedFile[]): Conversion {
  const whole = files.filter(({ document }) => document.editable)
  const sources = Array.from(
    groupBy(whole, (file) => file.format),
    ([format, group]) => ({
      format,
      name: folderOf(group[0].path),
      files: group.map(({ path, document }) => sourceFile(path, document.text)),
    }),
  )
  const day = board.today
  const conversion = toCards(board, readSources(sources), NAMING, {
    day,
    stamp: `${day}-0000`,
    nonce: '',
    time: Date.parse(`${day}T00:00`),
  })
  const unread = files.flatMap(({ path, document }) =>
    document.editable ? [] : { where: path, cause: 'it is larger than 1 MiB, or not UTF-8' },
  )
  return { ...conversion, damaged: [...unread, ...conversion.damaged] }
}
