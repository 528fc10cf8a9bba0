import type { VNode } from 'preact'
import type { CardPage, WorkFile as WorkFileText } from '../../../../app/page/reads.js'
import { Icon } from '../../components/icon.js'
import { Prose } from '../../components/prose.js'
import { Loading, LongList, Problem } from '../../components/states.js'
import { useQuery } from '../../state/api.js'
import { rowsByStem } from '../../state/live.js'
import { cardHref, hrefWith } from '../../state/route.js'
import type { CardProps } from './panel.js'

/** Leads a relative link to a work file or to another card. `file` is the work file that the link stands in. */
export function linkResolver({ card, files }: CardPage, file?: string): (link: string) => string | undefined {
  const pathOf = (link: string, from: string): string | undefined => URL.parse(link, `file:///${from}`)?.pathname
  const workDir = card.path.replace(/\.md$/, '')
  return (link) => {
    const path = pathOf(link, file ? `${workDir}/${file}` : card.path)
    const own = files.find((name) => pathOf(`${workDir}/${name}`, '') === path)
    const stem = /([^/]+)\.md$/.exec(path ?? '')?.[1] ?? ''
    return own ? hrefWith({ file: own }) : rowsByStem.value.has(stem) ? cardHref(stem) : undefined
  }
}

export function WorkFiles({ page: { files } }: CardProps): VNode | null {
  if (files.length === 0) return null
  return (
    <section>
      <h3>Work files</h3>
      <LongList class="link-list" items={files}>
        {(file) => (
          <li key={file}>
            <a class="card-link" href={hrefWith({ file })}>
              <Icon name="file" />
              <span class="clip">{file}</span>
            </a>
          </li>
        )}
      </LongList>
    </section>
  )
}

export function WorkFile({ page, target, file }: CardProps & { file: string }): VNode {
  const { data, error } = useQuery<WorkFileText>({ name: 'file', args: { card: target.stem, file } })
  return (
    <article class="work-file">
      <a class="button quiet adder" href={cardHref(target.stem)}>
        <Icon name="back" />
        <span class="clip">{target.title}</span>
      </a>
      <h2>{file}</h2>
      <Problem failure={error} />
      {data ? <Prose {...data} resolve={linkResolver(page, file)} /> : !error && <Loading />}
    </article>
  )
}
