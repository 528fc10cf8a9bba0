import type { VNode } from 'preact'
import type { FoundCard } from '../../../../app/page/reads.js'
import type { RelatedCard } from '../../../../tasks/contract.js'
import type { Failure } from '../../../protocol.js'
import { CardLink } from '../../components/badges.js'
import { IconButton } from '../../components/icon.js'
import { LongList } from '../../components/states.js'
import { call } from '../../state/api.js'
import { openRows } from '../../state/filter.js'
import { report, setCard, type Target } from '../../state/writes.js'
import { Adder, type Question } from './adder.js'
import type { CardProps } from './panel.js'

const MOST_SUGGESTED = 12

type Outcome = Promise<Failure | Question | undefined>

interface Relation {
  readonly title: string
  readonly noun: string
  readonly cards: readonly RelatedCard[]
  link(other: FoundCard): Outcome
  unlink(other: Target): Outcome
}

export function Links({ page, target }: CardProps): VNode {
  const { stem } = target
  const titles = new Map(page.linked.map((row) => [row.stem, row.title]))
  const named = (other: RelatedCard): Target => ({ stem: other.stem, title: titles.get(other.stem) ?? other.stem })
  // A link is stored on one of its two cards, so some of these write to the other one.
  const relations: Relation[] = [
    {
      title: 'Part of',
      noun: 'parent',
      cards: page.parent,
      link: (other) => adopt({ ...target, parent: page.parent.map(named)[0] }, other),
      unlink: (other) => disown(target, other),
    },
    {
      title: 'Depends on',
      noun: 'dependency',
      cards: page.dependencies,
      link: (other) => depend(target, '+=', other),
      unlink: (other) => depend(target, '-=', other),
    },
    {
      title: 'Holds up',
      noun: 'dependant',
      cards: page.dependants,
      link: (other) => depend(other, '+=', target),
      unlink: (other) => depend(other, '-=', target),
    },
    {
      title: 'Children',
      noun: 'child',
      cards: page.children,
      link: (other) => adopt(other, target),
      unlink: (other) => disown(other, target),
    },
  ]
  const suggest = (typed: string): [string, string][] => {
    const words = typed.toLowerCase().split(' ')
    return openRows.value
      .filter(
        (row) => row.stem !== stem && words.every((word) => `${row.title} ${row.stem}`.toLowerCase().includes(word)),
      )
      .slice(0, MOST_SUGGESTED)
      .map((row) => [row.stem, row.title])
  }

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
                        label={`Remove the ${noun} ${named(other).title}`}
                        target={`${noun} ${other.stem}`}
                        onClick={() => unlink(named(other)).then((failure) => report(target, failure))}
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
            add={(card) => call<FoundCard>({ name: 'find', args: { card } }).then(link, (failure: Failure) => failure)}
          />
        ))}
      </div>
    </section>
  )
}

function depend(card: Target, operator: '+=' | '-=', dependency: Target): Outcome {
  const text = `“${card.title}” ${operator === '+=' ? 'now' : 'no longer'} depends on “${dependency.title}”`
  return setCard(card, { fields: [`depends_on${operator}${dependency.stem}`] }, text)
}

/** A card has one parent, so taking it from another needs a yes. */
async function adopt(child: FoundCard, parent: Target): Outcome {
  const old = child.parent
  const args = { fields: [`parent_task=${parent.stem}`], if: [`parent_task=${old?.stem ?? ''}`] }
  const goOn = (): Outcome => setCard(child, args, `“${child.title}” is now a part of “${parent.title}”`)
  if (!old || old.stem === parent.stem) return goOn()
  const message = `“${child.title}” is a part of “${old.title}”, and a card has only one parent.`
  return { code: 'refused', message, answer: `Move it to “${parent.title}”`, goOn }
}

function disown(child: Target, parent: Target): Outcome {
  const args = { fields: ['parent_task='], if: [`parent_task=${parent.stem}`] }
  return setCard(child, args, `“${child.title}” is no longer a part of “${parent.title}”`)
}
