import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { IssueJson, LintJson } from '../../../contract.js'
import { titleOf } from '../components/badges.js'
import { Icon } from '../components/icon.js'
import { Diff, IssueOptions, IssueSummary } from '../components/issue.js'
import { Empty, Loading, LongList, Problem } from '../components/states.js'
import { type Placed, Section, useKeptFocus, useSteady } from '../components/steady.js'
import { useQuery } from '../state/api.js'
import { useSubmission } from '../state/drafts.js'
import { summary } from '../state/live.js'
import { cardHref, hrefWith, params } from '../state/route.js'
import { write } from '../state/writes.js'

const GROUPS = [
  ['live', 'Live issues', 'The board is wrong now.'],
  ['migration', 'Migration issues', 'Clean-up, whenever it suits you.'],
] as const

export function Health(): VNode {
  const { data, error } = useQuery<LintJson>({ name: 'lint', args: {} })
  const placed = useSteady(data?.issues ?? [], ({ id }) => id)
  const safe = data?.issues.filter((issue) => issue.confidence === 'safe').length ?? 0
  if (!data) return <div class="page">{error ? <Problem failure={error} /> : <Loading />}</div>
  const { issues, files } = data
  const damaged = summary.value?.damaged ?? []
  if (issues.length + damaged.length === 0)
    return (
      <Empty icon="health" title="The board is healthy">
        <p>The linter finds nothing to fix in {files.cards === 1 ? 'its card' : `its ${files.cards} cards`}.</p>
      </Empty>
    )

  const openId = params.value.issue ?? placed[0]?.key
  return (
    <div class="page steady">
      <Problem failure={error} />
      {safe > 0 && <SafeFixes count={safe} />}
      {GROUPS.map(([category, title, meaning]) => {
        const own = placed.filter(({ item }) => item.category === category)
        return (
          own.length > 0 && (
            <Section key={category} title={title} meaning={meaning} count={own.filter(({ isGone }) => !isGone).length}>
              <LongList class="rows" items={own} reach={own.findIndex(({ key }) => key === openId)}>
                {(row) => <Issue key={row.key} row={row} isOpen={row.key === openId} />}
              </LongList>
            </Section>
          )
        )
      })}
      {damaged.length > 0 && (
        <Section title="Damaged elsewhere" meaning="Only that checkout can fix its file." count={damaged.length}>
          <LongList class="rows" items={damaged}>
            {({ stem, place }) => (
              <li key={`${place} ${stem}`}>
                <a class="row issue live" href={cardHref(stem)}>
                  <Icon name="alert" />
                  <span class="issue-summary">
                    <span>
                      It cannot be read in <strong>{place}</strong>, so it counts as it was last readable there.
                    </span>
                    <span class="muted small">{titleOf(stem)}</span>
                  </span>
                </a>
              </li>
            )}
          </LongList>
        </Section>
      )}
    </div>
  )
}

function SafeFixes({ count }: { count: number }): VNode {
  const [showsDiff, setShowsDiff] = useState(false)
  const preview = useQuery<{ diff?: string }>(
    showsDiff ? { name: 'fix', args: { safe: true, dryRun: true } } : undefined,
  )
  const { failure, isBusy, submit } = useSubmission()
  const apply = (): Promise<void> =>
    submit(() => write({ name: 'fix', args: { safe: true } }, 'Applied the safe fixes'))
  return (
    <div class="safe-fixes option">
      <div class="option-head">
        <span class="issue-summary">
          <strong>{count === 1 ? '1 issue has a safe fix' : `${count} issues have a safe fix`}</strong>
          <span class="muted small">A safe fix has one possible result, stays inside its file and loses nothing.</span>
        </span>
        <button type="button" class="button" aria-expanded={showsDiff} onClick={() => setShowsDiff(!showsDiff)}>
          Preview
        </button>
        <button type="button" class="button primary" aria-disabled={isBusy} data-target="safe fixes" onClick={apply}>
          Apply all safe fixes
        </button>
      </div>
      <Problem failure={failure ?? preview.error} />
      {showsDiff && (preview.data ? <Diff text={preview.data.diff ?? ''} /> : <Loading />)}
    </div>
  )
}

function Issue({ row: { item: issue, isGone }, isOpen }: { row: Placed<IssueJson>; isOpen: boolean }): VNode {
  const item = useKeptFocus<HTMLLIElement>()
  // Only as it appears: a link from another view may name an issue far down the list.
  useEffect(() => {
    if (params.value.issue === issue.id) item.current?.scrollIntoView({ block: 'center' })
  }, [])
  return (
    <li ref={item} class={isGone ? 'gone' : undefined}>
      <a
        class={`row issue ${issue.category}`}
        href={hrefWith({ issue: isOpen ? 'none' : issue.id })}
        aria-expanded={isOpen}
      >
        <Icon name={isGone ? 'check' : 'alert'} />
        <IssueSummary issue={issue} />
        {isGone && <span class="label success">Fixed</span>}
        {summary.value?.malformed.includes(issue.target) && <span class="label danger">Not on the board</span>}
        {!isGone && issue.confidence === 'safe' && <span class="label">Safe fix</span>}
        <Icon name="chevron" />
      </a>
      {isOpen && <IssueOptions id={issue.id} isGone={isGone} />}
    </li>
  )
}
