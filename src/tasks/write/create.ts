import type { Board } from '../../board/board.js'
import { KNOWN_FIELDS } from '../../card/known-fields.js'
import type { Linter } from '../../engine/check-board.js'
import { invalidInput, isTaskLintError, TaskLintError } from '../../errors.js'
import { withWrite } from '../../record/append.js'
import { Draft } from '../../snapshot/draft.js'
import { groupBy } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { quoted } from '../../text/words.js'
import { localTimestamp, type Moment, timeIn } from '../moment.js'
import { titleOf } from '../read/attributes.js'
import { shortNameOf } from '../read/find-card.js'
import { folded } from '../read/search.js'
import { type Assignment, parseAssignments } from './assignments.js'
import { checkedPlan, folderFor, type TaskPlan } from './checked-plan.js'
import { withBody } from './edit-body.js'
import { withAssignments } from './edit-fields.js'
import { remarkOnTextFields, withReason } from './implied.js'
import { slugFor, stemMaker } from './new-stem.js'
import { authorOf, linksAway } from './store.js'
import type { Remark, ValueContext } from './values.js'

/** What a plan's author may call a card, to link to it. */
const OWN_NAME = /^(?:id|slug)=(.+)/

export interface NewCard {
  readonly title: string
  /** Such as `priority=high` and `depends_on+=fix-login`. */
  readonly fields?: readonly string[] | undefined
  readonly body?: string | undefined
  readonly workDir?: boolean | undefined
}

/** All of the cards are made, or none. Their links may name each other. */
export function planCreate(
  lint: Linter,
  cards: readonly NewCard[],
  given: ValueContext & { readonly remarks: Remark[] },
): TaskPlan {
  const { board, now } = given
  const nextStem = stemMaker(board, now.stamp, given.own)
  const named = cards.map((card) => ({ ...card, stem: nextStem(card.title) }))
  const context = { ...given, planned: finderOf(named, now) }
  const nextCreated = creationTimes(board, now)
  const draft = new Draft(given.own.snapshot)
  const made = named.map(({ title, fields = [], body = '', workDir, stem }, index) => {
    try {
      if (title.trim() === '') throw invalidInput('the title is empty')
      const assignments = parseAssignments([`title=${title}`, ...fields], context)
      const folder = folderFor(assignments, 'one-shots', false)
      const path = join(folder, `${stem}.md`)
      const assigned = withAssignments(
        blankCard(folder.endsWith('one-shots'), nextCreated(), now),
        assignments,
        context,
      )
      const text = withBody(withReason(assigned, undefined, assignments, [], context), body)
      const away = linksAway(context, path, text)
      draft.apply([{ kind: 'write', path, text: withWrite(text, { ...authorOf(context), stem, away }) }])
      if (workDir) draft.take({ kind: 'make-folder', path: join(folder, stem) })
      remarkOnTextFields(assignments, stem, context)
      return { path, assignments }
    } catch (error) {
      if (cards.length === 1 || !isTaskLintError(error)) throw error
      throw new TaskLintError(error.code, `card ${index + 1} of the plan, ${quoted(title)}: ${error.message}`)
    }
  })
  remarkOnSameTitles(cards, context)
  const assignments: Assignment[] = made.flatMap((one) => one.assignments)
  return checkedPlan(lint, context, { draft, paths: made.map(({ path }) => path), assignments })
}

/** Only fields with values: git tells cards apart by their lines, and empty fields would make them all alike. */
function blankCard(isOneShot: boolean, created: string, { day }: Moment): string {
  const values: Readonly<Record<string, string>> = {
    type: isOneShot ? 'one-shot' : 'ongoing',
    title: 'null',
    created,
    updated: day,
  }
  const lines = [...KNOWN_FIELDS].flatMap(([key, { initial }]) =>
    [values[key] ?? initial ?? []].flat().map((value) => `${key}: ${value}\n`),
  )
  return `---\n${lines.join('')}---\n`
}

/** A stem has only the minute. So the cards after a minute's first get a timestamp, each later than the last. */
function creationTimes(board: Board, { stamp, day, time }: Moment): () => string {
  const stems = [...board.cards.map(({ stem }) => stem), ...board.archivedStems()]
  const earlier = stems.filter((stem) => stem.startsWith(stamp)).flatMap((stem) => board.cardsWith(stem))
  let last = earlier.reduce<number | undefined>(
    (latest, card) => Math.max(latest ?? 0, timeIn(card, 'created') ?? 0),
    undefined,
  )
  return () => {
    const isFirst = last === undefined
    last = isFirst ? 0 : Math.max(time, (last ?? 0) + 1)
    return isFirst ? day : localTimestamp(last)
  }
}

/** A card of the plan wins over one on the board, which may have made its slug get a number. */
function finderOf(cards: readonly (NewCard & { stem: string })[], { stamp }: Moment): ValueContext['planned'] {
  if (cards.length === 1) return undefined
  const bySlug = groupBy(cards, ({ title }) => slugFor(title))
  const byStem = groupBy(cards, ({ stem }) => stem)
  const byTitle = groupBy(cards, ({ title }) => folded(title))
  const byOwnName = groupBy(cards, ({ fields = [] }) => fields.map((one) => OWN_NAME.exec(one)?.[1]).find(Boolean))
  return (name) => {
    const slug = /^[a-z0-9-]+$/.test(name) ? slugFor(name) : name
    const [card, another] =
      byOwnName.get(name) ?? bySlug.get(slug) ?? byStem.get(`${stamp}-${name}`) ?? byTitle.get(folded(name)) ?? []
    if (another)
      throw new TaskLintError('ambiguous', `${quoted(name)} names several cards of the plan; give them other titles`)
    return card?.stem
  }
}

function remarkOnSameTitles(cards: readonly NewCard[], { board, remark }: ValueContext): void {
  const titles = new Set(cards.map(({ title }) => folded(title.trim())))
  for (const card of board.cards)
    if (card.active && titles.delete(folded(titleOf(card).trim())))
      remark({ text: `an active card has the same title: ${shortNameOf(board, card)}` })
}
