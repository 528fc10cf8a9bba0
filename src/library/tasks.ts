import { checkArguments } from '../app/parameters.js'
import * as app from '../app/tasks.js'
import { mapWrite, type Write } from '../app/write.js'
import { ciOutputContext } from '../report/github/ci-output.js'
import { warningsJson } from '../report/json.js'
import { briefJson } from '../report/tasks/brief.js'
import { createJson, listJson, showJson, updateJson } from '../report/tasks/json.js'
import type {
  BriefJson,
  CardUpdate,
  CreateJson,
  ListJson,
  ListQuery,
  NewCard,
  ShowJson,
  UpdateJson,
} from '../tasks/contract.js'
import { fromRoot, open } from './open.js'
import type { BoardOptions, WriteOptions } from './types.js'

const [TEXT, TEXTS, FLAG, COUNT] = [
  { type: 'string' },
  { type: 'strings' },
  { type: 'boolean' },
  { type: 'integer' },
] as const
// Checked, since a misplaced `dryRun` would otherwise write.
const NEW_CARD = { title: { ...TEXT, required: true }, fields: TEXTS, body: TEXT, workDir: FLAG } as const
const UPDATE = { cards: { ...TEXTS, required: true }, fields: TEXTS, note: TEXT, if: TEXTS } as const
const QUERY = {
  words: TEXTS,
  status: TEXTS,
  ready: FLAG,
  due: FLAG,
  stale: COUNT,
  parent: TEXT,
  archived: FLAG,
  limit: COUNT,
}

export function createCard(options: WriteOptions, card: NewCard): CreateJson {
  return creating(options, card).sync()
}

export async function createCardAsync(options: WriteOptions, card: NewCard): Promise<CreateJson> {
  return creating(options, card).async()
}

export function updateCards(options: WriteOptions, update: CardUpdate): UpdateJson {
  return updating(options, update).sync()
}

export async function updateCardsAsync(options: WriteOptions, update: CardUpdate): Promise<UpdateJson> {
  return updating(options, update).async()
}

/** By its slug, stem or path. */
export function showCard(options: BoardOptions, card: string): ShowJson {
  return showJson(app.showCard(open(options), card))
}

export function listCards(options: BoardOptions, query: ListQuery = {}): ListJson {
  return listJson(app.listCards(open(options), checkArguments(QUERY, query)))
}

/** Its text names the commands as they are run in the board's own folder. */
export function brief(options: BoardOptions): BriefJson {
  return briefJson(app.overview(open(options)), ciOutputContext('', options.preset))
}

function creating({ dryRun = false, ...board }: WriteOptions, card: NewCard): Write<CreateJson> {
  return mapWrite(app.createCard(open(board), checkArguments(NEW_CARD, card), dryRun), (written) => ({
    ...createJson({ ...written, dryRun }, fromRoot),
    ...warningsJson(written.warnings),
  }))
}

function updating({ dryRun = false, ...board }: WriteOptions, update: CardUpdate): Write<UpdateJson> {
  return mapWrite(app.updateCards(open(board), checkArguments(UPDATE, update), dryRun), (written) => ({
    ...updateJson({ ...written, dryRun }, fromRoot),
    ...warningsJson(written.warnings),
  }))
}
