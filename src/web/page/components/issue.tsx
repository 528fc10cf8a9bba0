import type { VNode } from 'preact'
import type { IssueJson, OptionJson, PreviewJson } from '../../../contract.js'
import { useQuery } from '../state/api.js'
import { useSubmission } from '../state/drafts.js'
import { rowsByStem } from '../state/live.js'
import { write } from '../state/writes.js'
import { titleOf } from './badges.js'
import { Icon } from './icon.js'
import { asSentence, Message } from './sentence.js'
import { Loading, Problem } from './states.js'
import { useSteady } from './steady.js'

const MOST_DIFF_LINES = 400
const BARE_STEM = /(?<=^|\s)(?<!stem )\d{4}-\d\d-\d\d-\d{4}-[^\s,;./]+(?=[,;.]?(?:\s|$))/g
const LINE_LOOKS: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', ' ': 'context' }

type Named = Pick<IssueJson, 'description' | 'target' | 'line' | 'code'>

/** The title of the card that an issue is in, or else the name of its file. */
function subjectOf({ target }: Pick<IssueJson, 'target'>): string {
  const stem = /([^/]+)\.md$/.exec(target)?.[1]
  return stem ? titleOf(stem) : target
}

/** A stem in quotes or in a path is the text of a file, and stays. */
export function withTitles(description: string): string {
  return description.replace(BARE_STEM, (stem) => (rowsByStem.value.get(stem)?.status ? `“${titleOf(stem)}”` : stem))
}

export function IssueSummary({ issue }: { issue: Named }): VNode {
  return (
    <span class="issue-summary">
      <span>
        <Message text={withTitles(issue.description)} />
      </span>
      <span class="muted small" title={`${issue.target}:${issue.line} (${issue.code})`}>
        {subjectOf(issue)}
      </span>
    </span>
  )
}

/** Each option with its diff, and the button that applies it. Those of an issue that is gone stay as they were. */
export function IssueOptions({ id, isGone }: { id: string; isGone: boolean }): VNode {
  const { data, error } = useQuery<{ issue: PreviewJson }>({ name: 'fix', args: { id: [id] } })
  const { failure, isBusy, submit } = useSubmission()
  const options = useSteady(data?.issue.options ?? [], ({ key }) => key)
  if (!data) return error ? <Problem failure={error} /> : <Loading />
  const { issue } = data
  const apply = ({ key, title }: OptionJson): Promise<void> =>
    submit(() => write({ name: 'fix', args: { id: [id], option: key } }, `Fixed “${subjectOf(issue)}”`, [title]))
  return (
    <div class="options">
      {options.map(({ key, item: option, isGone: isWithdrawn }, index) => (
        <div key={key} class="option">
          <div class="option-head">
            <span>
              <Message text={option.title} />
            </span>
            {!isGone && !isWithdrawn && (
              <button
                type="button"
                class={index === 0 ? 'button primary' : 'button'}
                aria-label={`Apply: ${option.title}`}
                disabled={!!option.refusal}
                aria-disabled={isBusy}
                data-target={`${id} ${key}`}
                onClick={() => apply(option)}
              >
                Apply
              </button>
            )}
          </div>
          {(option.refusal || option.uncovers.length > 0) && (
            <p class="callout warning">
              <Icon name="alert" />
              <span class="sentence">
                <Message text={asSentence(option.refusal ?? uncoveredText(option.uncovers))} />
              </span>
            </p>
          )}
          <Diff text={option.diff} of={issue.target} />
        </div>
      ))}
      <Problem failure={failure && isGone ? { message: 'Nothing was applied: this issue is gone.' } : failure} />
      <p class="muted small">
        {issue.target}, line {issue.line}
      </p>
    </div>
  )
}

function uncoveredText({ length }: readonly string[]): string {
  return `After this, ${length === 1 ? 'another issue shows' : `${length} other issues show`} here, for you to fix next.`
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
