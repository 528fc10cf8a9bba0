import type { FunctionComponent, VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { View } from '../protocol.js'
import { titleOf } from './components/badges.js'
import { FilterBar } from './components/filter-bar.js'
import { Icon } from './components/icon.js'
import { onDemand } from './components/on-demand.js'
import { asSentence } from './components/sentence.js'
import { ShortcutList, useShortcuts } from './components/shortcuts.js'
import { Sidebar, ThemeSwitch, VIEW_NAMES } from './components/sidebar.js'
import { Boundary, Loading, Problem } from './components/states.js'
import { Toast } from './components/toast.js'
import { REFUSED } from './state/api.js'
import { boardFailure, connection, isOffline, summary } from './state/live.js'
import { params, view } from './state/route.js'
import { Activity } from './views/activity.js'
import { Board } from './views/board/board.js'
import { CardPanel } from './views/card/panel.js'
import { Health } from './views/health.js'
import { NeedsYou } from './views/needs-you/needs-you.js'
import { isAddingCard, NewCard, startNewCard } from './views/new-card.js'
import { Report } from './views/report/report.js'

const VIEW_CONTENTS: Readonly<Record<View, FunctionComponent>> = {
  board: Board,
  'needs-you': NeedsYou,
  graph: onDemand(async () => (await import('./views/graph/graph.js')).Graph),
  health: Health,
  activity: Activity,
  report: Report,
}

export function App(): VNode {
  const [showsHelp, setShowsHelp] = useState(false)
  const { card, around } = params.value
  const Content = VIEW_CONTENTS[view.value]
  const board = summary.value
  const title = [card ? titleOf(card) : VIEW_NAMES[view.value], board?.name].filter(Boolean).join(' · ')
  useShortcuts({ newCard: () => startNewCard(), help: () => setShowsHelp(true) })
  useEffect(() => {
    document.title = title
  }, [title])

  return (
    <>
      <div class="app" inert={!!card}>
        <a class="skip button" href="#content">
          Skip to the content
        </a>
        <Sidebar onHelp={() => setShowsHelp(true)} />
        <main>
          <header class="toolbar">
            <h1>{VIEW_NAMES[view.value]}</h1>
            {(view.value === 'board' || (view.value === 'graph' && !around)) && <FilterBar />}
            <ThemeSwitch />
            <button type="button" class="button primary" onClick={() => startNewCard()}>
              <Icon name="plus" />
              New card
            </button>
          </header>
          <div class="banners">
            {boardFailure.value && <Problem failure={{ message: boardFailure.value }} />}
            {board?.warnings.map((warning) => (
              <p key={warning} class="callout warning">
                <Icon name="alert" />
                <span class="sentence">{asSentence(warning)}</span>
              </p>
            ))}
          </div>
          <div id="content" class="content" tabIndex={-1}>
            <Boundary key={view.value}>{board ? <Content /> : !boardFailure.value && <Loading />}</Boundary>
          </div>
        </main>
      </div>
      {card && board && <CardPanel key={card} stem={card} />}
      {isAddingCard() && <NewCard />}
      {showsHelp && <ShortcutList onClose={() => setShowsHelp(false)} />}
      {isOffline.value && (
        <p class="offline callout warning" role="alert">
          <Icon name="alert" />
          {connection.value === 'refused' ? REFUSED : 'The connection to the server is lost. Trying to reconnect…'}
        </p>
      )}
      <Toast />
    </>
  )
}
