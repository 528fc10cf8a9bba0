import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { IssueJson, LintJson } from '../../../contract.js'
import { Icon } from '../components/icon.js'
import { Diff, IssueOptions, IssueSummary } from '../components/issue.js'
import { Empty, Loading, LongList, Problem } from '../components/states.js'
import { useQuery } from '../state/api.js'
import { useSubmission } from '../state/drafts.js'
import { summary } from '../state/live.js'
import { hrefWith, params } from '../state/route.js'
import { write } from '../state/writes.js'

const GROUPS = [
  ['live', 'Live issues', 'The board is wrong now.'],
  ['migration', 'Migration issues', 'Clean-up, whenever it suits you.'],
] as const

export function Health(): VNode {
  const { data, error } = useQuery<LintJson>({ name: 'lint', args: {} })
  if (!data) return <div class="page">{error ? <Problem failure={error} /> : <Loading />}</div>
  const { issues, files } = data
  if (issues.length === 0)
    return (
      <Empty icon="health" title="The board is healthy">
        <p>The linter finds nothing to fix in {files.cards === 1 ? 'its card' : `its ${files.cards} cards`}.</p>
      </Empty>
    )

  const safe = issues.filter((issue) => issue.confidence === 'safe').length
  const openId = params.value.issue ?? issues[0]?.id
  return (
    <div class="page">
      <Problem failure={error} />
      {safe > 0 && <SafeFixes count={safe} />}
      {GROUPS.map(([category, title, meaning]) => {
        const own = issues.filter((issue) => issue.category === category)
        return (
          own.length > 0 && (
            <section key={category}>
              <header class="section-head">
                <h2>{title}</h2>
                <span class="count">{own.length.toLocaleString('en')}</span>
                <span class="muted">{meaning}</span>
              </header>
              <LongList class="rows" items={own} reach={own.findIndex(({ id }) => id === openId)}>
                {(issue) => <Issue key={issue.id} issue={issue} isOpen={issue.id === openId} />}
              </LongList>
            </section>
          )
        )
      })}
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
        <button type="button" class="button primary" aria-disabled={isBusy} onClick={apply}>
          Apply all safe fixes
        </button>
      </div>
      <Problem failure={failure ?? preview.error} />
      {showsDiff && (preview.data ? <Diff text={preview.data.diff ?? ''} /> : <Loading />)}
    </div>
  )
}

function Issue({ issue, isOpen }: { issue: IssueJson; isOpen: boolean }): VNode {
  const item = useRef<HTMLLIElement>(null)
  // Only as it appears: a link from another view may name an issue far down the list.
  useEffect(() => {
    if (params.value.issue === issue.id) item.current?.scrollIntoView({ block: 'center' })
  }, [])
  return (
    <li ref={item}>
      <a
        class={`row issue ${issue.category}`}
        href={hrefWith({ issue: isOpen ? 'none' : issue.id })}
        aria-expanded={isOpen}
      >
        <Icon name="alert" />
        <IssueSummary issue={issue} />
        {summary.value?.malformed.includes(issue.target) && <span class="label danger">Not on the board</span>}
        {issue.confidence === 'safe' && <span class="label">Safe fix</span>}
        <Icon name="chevron" />
      </a>
      {isOpen && <IssueOptions id={issue.id} />}
    </li>
  )
}
