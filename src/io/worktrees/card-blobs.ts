// Cards in git's objects.

import type { Card } from '../../board/card.js'
import { stemOf } from '../../board/names.js'
import { CARD_PLACES, cardAt, placeOf } from '../../board/places.js'
import { type ClaimState, claimStateOf } from '../../tasks/claim-state.js'
import { cached, groupBy } from '../../text/collect.js'
import { join, nameOf } from '../../text/paths.js'
import { readBlobs } from '../git/objects.js'
import { gitText } from '../git/run.js'

/** A file in git that may be a card. */
export interface CardBlob {
  readonly stem: string
  /** From the task root. */
  readonly path: string
  readonly id: string
}

/** The files directly in the collections and their archives. */
export function cardPathspecs(folder: string): string[] {
  return CARD_PLACES.map((place) => `:(glob)${join(folder.replace(/[*?[\\]/g, '\\$&'), place.folder)}/*.md`)
}

/** For a path that those pathspecs matched. Nothing for a symbolic link or a submodule, or where git has no file. */
export function cardBlob(folder: string, pathFromTop: string, mode: string, id: string): CardBlob | undefined {
  const path = pathFromTop.slice(folder ? folder.length + 1 : 0)
  return mode.startsWith('100') && placeOf(path) ? { stem: stemOf(nameOf(path)), path, id } : undefined
}

/** Reads the blobs with one call. The result gives the state that some of them, of one stem, give their card. */
export function readStates(
  top: string,
  blobs: readonly CardBlob[],
): (ofOneStem: readonly CardBlob[] | undefined) => ClaimState | undefined {
  const documents = readBlobs(
    top,
    blobs.map(({ id }) => id),
  )
  const states = new Map<string, ClaimState | undefined>()
  const stateOf = ({ path, id }: CardBlob): ClaimState | undefined =>
    cached(states, `${id} ${path}`, () => claimStateOf(cardAt(path, documents.get(id))))
  const rankOf = ({ path }: CardBlob): number => Number(placeOf(path)?.archived)
  return (ofOneStem = []) =>
    [...ofOneStem]
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map(stateOf)
      .find(Boolean)
}

/** Reads these cards from their commits, in the same few calls however many commits there are. */
export function readCardsAt(
  top: string,
  folder: string,
  wanted: readonly { readonly commit: string; readonly stem: string }[],
): (commit: string, stem: string) => Card | undefined {
  const files = wanted
    .filter(({ stem }) => !stem.includes('\n'))
    .flatMap(({ commit, stem }) => CARD_PLACES.map((place) => ({ commit, stem, path: `${place.folder}/${stem}.md` })))
  const names = files.map(({ commit, path }) => `${commit}:${join(folder, path)}\n`)
  const answers = gitText(top, ['cat-file', '--batch-check', '--buffer'], names.join('')).split('\n')
  const found = files.flatMap((file, index) => {
    const id = /^(\w+) blob \d+$/.exec(answers[index] ?? '')?.[1]
    return id ? { ...file, id } : []
  })
  const documents = readBlobs(
    top,
    found.map(({ id }) => id),
  )
  const byName = groupBy(found, ({ commit, stem }) => `${commit} ${stem}`)
  return (commit, stem) => {
    const file = byName.get(`${commit} ${stem}`)?.[0]
    return file && cardAt(file.path, documents.get(file.id))
  }
}
