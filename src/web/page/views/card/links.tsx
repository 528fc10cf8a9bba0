import type { VNode } from 'preact'
import type { RelatedCard } from '../../../../tasks/contract.js'
import type { Failure } from '../../../protocol.js'
import { CardLink, titleOf } from '../../components/badges.js'
import { IconButton } from '../../components/icon.js'
import { LongList } from '../../components/states.js'
import { call } from '../../state/api.js'
import { hasWords, openRows } from '../../state/filter.js'
import { report, setCard } from '../../state/writes.js'
import { Adder } from './adder.js'
import type { CardProps } from './panel.js'

const MOST_SUGGESTED = 12

interface Relation {
  readonly title: string
  readonly noun: string
  readonly cards: readonly RelatedCard[]
  link(other: string): [card: string, field: string]
  unlink(other: string): [card: string, field: string]
}

export function Links({ page, target }: CardProps): VNode {
  const { stem } = page.card
  const titles = new Map(page.titles)
  // A link is stored on one of its two cards, so some of these write to the other one.
  const relations: Relation[] = [
    {
      title: 'Part of',
      noun: 'parent',
      cards: page.parent,
      link: (other) => [stem, `parent_task=${other}`],
      unlink: () => [stem, 'parent_task='],
    },
    {
      title: 'Depends on',
      noun: 'dependency',
      cards: page.dependencies,
      link: (other) => [stem, `depends_on+=${other}`],
      unlink: (other) => [stem, `depends_on-=${other}`],
    },
    {
      title: 'Holds up',
      noun: 'dependant',
      cards: page.dependants,
      link: (other) => [other, `depends_on+=${stem}`],
      unlink: (other) => [other, `depends_on-=${stem}`],
    },
    {
      title: 'Children',
      noun: 'child',
      cards: page.children,
      link: (other) => [other, `parent_task=${stem}`],
      unlink: (other) => [other, 'parent_task='],
    },
  ]
  const change = ([card, field]: [string, string], text: string): Promise<Failure | undefined> =>
    call<{ stem: string }>({ name: 'find', args: { card } }).then(
      (found) => setCard({ ...target, stem: found.stem }, { fields: [field] }, text),
      (failure: Failure) => failure,
    )
  const suggest = (typed: string): [string, string][] =>
    openRows.value
      .filter((row) => row.stem !== stem && hasWords(row, typed.toLowerCase().split(' ')))
      .slice(0, MOST_SUGGESTED)
      .map((row) => [row.stem, row.title])

  return (
    <section>
      <h3>Links</h3>
      {relations.map(
        ({ title, noun, cards, unlink }) =>
          cards.length > 0 && (
            <div key={noun} class="relation">
              <span class="muted">{title}</span>
              <div>
                <LongList class="link-list" items={cards}>
                  {(other) => (
                    <li key={other.stem}>
                      <CardLink {...other} title={titles.get(other.stem)} />
                      <IconButton
                        icon="close"
                        label={`Remove the ${noun} ${titles.get(other.stem) ?? titleOf(other.stem)}`}
                        onClick={() => change(unlink(other.stem), `Removed a ${noun}`).then(report)}
                      />
                    </li>
                  )}
                </LongList>
              </div>
            </div>
          ),
      )}
      <div class="body-actions">
        {relations.map(({ noun, link }) => (
          <Adder
            key={noun}
            draftKey={`${noun} ${stem}`}
            label={`Add a ${noun}`}
            text={noun.replace(/^./, (first) => first.toUpperCase())}
            placeholder={`The ${noun}’s title or slug`}
            suggest={suggest}
            add={(other) => change(link(other), `Added a ${noun}`)}
          />
        ))}
      </div>
    </section>
  )
}
