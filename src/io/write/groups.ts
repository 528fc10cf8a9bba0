import type { Step } from '../../snapshot/edits.js'
import { selfAndAncestors } from '../../text/paths.js'

export type Numbered<Item> = readonly [index: number, step: Item]

/** The work directory of the card at this path. Any other path is returned as it is. */
export function workDirOf(path: string): string {
  return path.replace(/(?<=[^/])\.md$/i, '')
}

/**
 * The steps in groups that are undone whole or not at all. The consecutive moves of a card and its work directory are
 * one group, with the removal of a folder that they emptied. Any other step is a group of its own.
 */
export function groupsOf<Item extends Step>(steps: readonly Item[]): Numbered<Item>[][] {
  const groups: Numbered<Item>[][] = []
  const places = new Set<string>()
  for (const [index, step] of steps.entries()) {
    const joins =
      step.kind === 'move'
        ? [...selfAndAncestors(workDirOf(step.from))].some((place) => places.has(place))
        : step.kind === 'remove-folder' && places.size > 0
    if (!joins) {
      groups.push([])
      places.clear()
    }
    groups.at(-1)?.push([index, step])
    if (step.kind === 'move') places.add(workDirOf(step.from)).add(workDirOf(step.to))
  }
  return groups
}
