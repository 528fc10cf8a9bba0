import type { VNode } from 'preact'
import type { BoardSummary } from '../../../../app/page/board-state.js'
import type { Need } from '../../../../app/page/rows.js'
import { Icon } from '../../components/icon.js'
import { IssueSummary } from '../../components/issue.js'
import { Empty, LongList } from '../../components/states.js'
import { type Placed, Section, useSteady } from '../../components/steady.js'
import { rows, summary } from '../../state/live.js'
import { viewHref } from '../../state/route.js'
import { isAnswerable, unsentAnswers } from './answer.js'
import { Waiting, type WaitingCard } from './waiting.js'

const SECTIONS: Readonly<Record<Need, readonly [title: string, meaning: string]>> = {
  questions: ['Questions', 'The work waits for your reply.'],
  reviews: ['To review', 'The work is handed in.'],
  unmerged: ['To merge', 'Done, on a branch that this one has not merged.'],
  quiet: ['Gone quiet', 'Claimed, and unchanged for a day.'],
  conflicts: ['In conflict', 'Two writes did not see each other.'],
  overdue: ['Overdue', 'The deadline has passed.'],
  due: ['Due', 'Its time has come.'],
}

type Issue = BoardSummary['firstLiveIssues'][number]

export function NeedsYou(): VNode {
  const { firstLiveIssues = [], health } = summary.value ?? {}
  const waiting = rows.value.flatMap((row): WaitingCard[] => row.needs?.map((need) => ({ need, row })) ?? [])
  // A note that is being typed keeps its card in the list.
  const left = unsentAnswers().filter(
    ({ need, row }) => !waiting.some((one) => one.need === need && one.row.stem === row.stem && isAnswerable(one)),
  )
  const placed = useSteady<WaitingCard | Issue>([...left, ...waiting, ...firstLiveIssues], (one) =>
    'need' in one ? `${one.need} ${one.row.stem}` : one.id,
  )
  const cards = placed.filter((one): one is Placed<WaitingCard> => 'need' in one.item)
  const issues = placed.filter((one): one is Placed<Issue> => 'id' in one.item)
  if (placed.length === 0)
    return (
      <Empty icon="inbox" title="Nothing needs you">
        <p>
          Questions, work to review or merge, quiet claims, conflicts, missed deadlines and live issues will show up
          here.
        </p>
      </Empty>
    )
  return (
    <div class="page steady">
      {Object.entries(SECTIONS).map(([need, [title, meaning]]) => {
        const own = cards.filter(({ item }) => item.need === need)
        return (
          own.length > 0 && (
            <Section
              key={need}
              title={title}
              meaning={meaning}
              count={waiting.filter((one) => one.need === need).length}
            >
              <LongList class="rows" items={own}>
                {({ key, item, isGone }) => (
                  <Waiting
                    key={key}
                    {...item}
                    isGone={isGone || left.includes(item)}
                    mayAnswer={!isGone && isAnswerable(item)}
                  />
                )}
              </LongList>
            </Section>
          )
        )
      })}
      {issues.length > 0 && (
        <Section title="Live issues" meaning="The board is wrong now." count={health?.live ?? 0}>
          <ul class="rows">
            {issues.map(({ key, item, isGone }) => (
              <li key={key} class={isGone ? 'gone' : undefined}>
                <a class="row issue live" href={viewHref('health', { issue: item.id })}>
                  <Icon name={isGone ? 'check' : 'alert'} />
                  <IssueSummary issue={item} />
                  {isGone ? <span class="label success">Fixed</span> : <span class="button">Fix</span>}
                </a>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </div>
  )
}
