import type { VNode } from 'preact'
import type { IssueJson, PreviewJson } from '../../../contract.js'
import { useQuery } from '../state/api.js'
import { useSubmission } from '../state/drafts.js'
import { write } from '../state/writes.js'
import { Icon } from './icon.js'
import { asSentence } from './sentence.js'
import { Loading, Problem } from './states.js'

const MOST_DIFF_LINES = 400
const LINE_LOOKS: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', ' ': 'context' }

/** The linter marks names with backticks. */
export function Message({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
}

export function IssueSummary({ issue }: { issue: Pick<IssueJson, 'description' | 'target' | 'line' | 'code'> }): VNode {
  return (
    <span class="issue-summary">
      <span>
        <Message text={issue.description} />
      </span>
      <span class="muted small">
        {issue.target}:{issue.line} · {issue.code}
      </span>
    </span>
  )
}

/** Each option with its diff, and the button that applies it. */
export function IssueOptions({ id }: { id: string }): VNode {
  const { data, error } = useQuery<{ issue: PreviewJson }>({ name: 'fix', args: { id: [id] } })
  const { failure, isBusy, submit } = useSubmission()
  if (!data) return error ? <Problem failure={error} /> : <Loading />
  return (
    <div class="options">
      <Problem failure={failure} />
      {data.issue.options.map(({ key, title, diff, uncovers, refusal }, index) => (
        <div key={key} class="option">
          <div class="option-head">
            <span>
              <Message text={title} />
            </span>
            <button
              type="button"
              class={index === 0 ? 'button primary' : 'button'}
              aria-label={`Apply: ${title}`}
              disabled={!!refusal}
              aria-disabled={isBusy}
              onClick={() => submit(() => write({ name: 'fix', args: { id: [id], option: key } }, `Fixed: ${title}`))}
            >
              Apply
            </button>
          </div>
          {(refusal || uncovers.length > 0) && (
            <p class="callout warning">
              <Icon name="alert" />
              <span class="sentence">{asSentence(refusal ?? `this uncovers ${uncovers.join(', ')}`)}</span>
            </p>
          )}
          <Diff text={diff} of={data.issue.target} />
        </div>
      ))}
    </div>
  )
}

/** `of` is the file that the reader already knows it to be about. */
export function Diff({ text, of }: { text: string; of?: string }): VNode {
  const lines = text
    .replace(/^--- a\/(.*)\n\+\+\+ b\/\1\n@@.*\n/gm, (_, path, at) => (path === of && at === 0 ? '' : `@@${path}\n`))
    .replace(/^@@ -.*/gm, '@@⋯')
    .trimEnd()
    .split('\n')
  const lookOf = (line: string): string =>
    /^(?:--- a\/|\+\+\+ b\/|... \/dev\/null$)/.test(line) ? 'hunk' : (LINE_LOOKS[line.charAt(0)] ?? 'hunk')
  return (
    <pre class="diff">
      {lines.slice(0, MOST_DIFF_LINES).map((line, index) => (
        <span key={index} class={lookOf(line)}>
          {line.replace(/^@@/, '') || ' '}
        </span>
      ))}
      {lines.length > MOST_DIFF_LINES && <span class="hunk">… and {lines.length - MOST_DIFF_LINES} more lines</span>}
    </pre>
  )
}
