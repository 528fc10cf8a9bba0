import type { VNode } from 'preact'
import type { ReportJson } from '../../../../tasks/contract.js'
import { Select } from '../../components/forms.js'
import { Icon } from '../../components/icon.js'
import { Prose } from '../../components/prose.js'
import { Loading, Problem } from '../../components/states.js'
import { useQuery } from '../../state/api.js'
import { rows } from '../../state/live.js'
import { hrefWith, navigate, params } from '../../state/route.js'
import { notice } from '../../state/writes.js'
import { Chart } from './chart.js'

const PERIODS = [
  ['yesterday', 'Since yesterday'],
  ['7d', 'Last 7 days'],
  ['14d', 'Last 14 days'],
  ['30d', 'Last 30 days'],
] as const

export function Report(): VNode {
  const { since = '7d' } = params.value
  // It reads git's log, so a change that touches no card does not repeat it.
  const { data, error } = useQuery<ReportJson>({ name: 'report', args: { since } }, { repeatOn: rows.value })
  return (
    <div class="page report">
      <div class="report-bar">
        <Select
          label="Period"
          value={since}
          options={PERIODS}
          onChange={(chosen) => navigate(hrefWith({ since: chosen }))}
        />
        <button type="button" class="button" disabled={!data} onClick={() => copy(data?.text ?? '')}>
          <Icon name="copy" />
          Copy as markdown
        </button>
      </div>
      <Problem failure={error} />
      {data && <Chart report={data} />}
      {data && (
        <article class="sheet">
          <Prose text={data.text} isPlain={false} />
        </article>
      )}
      {!data && !error && <Loading />}
    </div>
  )
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text)
    notice.value = { text: 'Copied the report' }
  } catch {
    notice.value = {
      text: 'Not copied',
      details: ['The browser does not let this page use the clipboard.'],
      isError: true,
    }
  }
}
