import type { VNode } from 'preact'
import type { CardPage } from '../../../../app/page/reads.js'
import { useFocus } from '../../components/forms.js'
import { Icon } from '../../components/icon.js'
import { withTitles } from '../../components/issue.js'
import { Message } from '../../components/sentence.js'
import { Boundary, Loading, Problem } from '../../components/states.js'
import { useQuery } from '../../state/api.js'
import { hrefWith, params, viewHref } from '../../state/route.js'
import type { Target } from '../../state/writes.js'
import { Body } from './body.js'
import { EditableText } from './editable-text.js'
import { Conflict, Elsewhere } from './elsewhere.js'
import { Fields } from './fields.js'
import { Links } from './links.js'
import { History, Notes } from './notes.js'
import { WorkFile, WorkFiles } from './work-files.js'

export interface CardProps {
  readonly page: CardPage
  readonly target: Target
}

export function CardPanel({ stem }: { stem: string }): VNode {
  const { data: page, error } = useQuery<CardPage>({ name: 'card', args: { card: stem } })
  const { file } = params.value
  const closed = hrefWith({ card: undefined, file: undefined })
  const target = page && { stem: page.card.stem, title: page.card.title }
  return (
    <>
      {/* biome-ignore lint/a11y/useAnchorContent: it repeats the Close link, for the pointer. */}
      <a class="scrim" href={closed} tabIndex={-1} aria-hidden="true" />
      <section
        ref={useFocus<HTMLElement>()}
        class="panel"
        role="dialog"
        aria-label={page?.card.title ?? stem}
        tabIndex={-1}
      >
        <header class="panel-bar">
          <span class="muted clip">{page?.card.path ?? stem}</span>
          <a class="button quiet" href={viewHref('graph', { around: page?.card.stem ?? stem })}>
            <Icon name="graph" />
            Graph
          </a>
          <a class="icon-button" href={closed} aria-label="Close" title="Close">
            <Icon name="close" />
          </a>
        </header>
        <div class="panel-scroll">
          {error && error.code !== 'offline' && <Problem failure={error} />}
          {!page && (!error || error.code === 'offline') && <Loading />}
          <Boundary>
            {page &&
              target &&
              (file ? <WorkFile page={page} target={target} file={file} /> : <Card page={page} target={target} />)}
          </Boundary>
        </div>
      </section>
    </>
  )
}

function Card(props: CardProps): VNode {
  const { page, target } = props
  return (
    <article class="card">
      <div class="card-head">
        <h2>
          <EditableText
            target={target}
            name="title"
            isRequired
            value={String(page.card.fields.title ?? '')}
            empty={page.card.stem}
          />
        </h2>
        <Elsewhere {...props} />
        {page.row.damagedIn && (
          <p class="callout warning">
            <Icon name="alert" />
            <span>
              Its file is damaged in <strong>{page.row.damagedIn}</strong>, so it is shown as it was last readable
              there.
            </span>
          </p>
        )}
        {page.card.conflicts.map((conflict) => (
          <Conflict key={conflict.field} target={target} conflict={conflict} body={page.card.bodyWithoutNotes} />
        ))}
        {page.issues.map(({ id, category, description }) => (
          <p key={id} class={category === 'live' ? 'callout danger' : 'callout warning'}>
            <Icon name="alert" />
            <span>
              <Message text={withTitles(description)} /> <a href={viewHref('health', { issue: id })}>Fix</a>
            </span>
          </p>
        ))}
      </div>
      <Fields {...props} />
      <div class="card-main">
        <Body {...props} />
        <Links {...props} />
        <WorkFiles {...props} />
        <Notes {...props} />
        <History {...props} />
      </div>
    </article>
  )
}
