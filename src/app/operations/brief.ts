import { unguardedWarnings } from '../../io/hooks/unguarded.js'
import { briefJson, briefText } from '../../report/tasks/brief.js'
import { linksToNowhere } from '../../tasks/read/elsewhere.js'
import { overviewOf } from '../../tasks/read/overview.js'
import { readNews, remember, stemsOf } from '../news.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { lintBoard } from '../workspace.js'

export const brief = defineOperation({
  name: 'brief',
  summary: 'print what goes into a prompt: your cards, the board, what is ready, and these commands',
  tool: 'Your cards, news and what is ready. Start here.',
  parameters: { here: SHARED.here, as: SHARED.as },
  effect: 'reads',
  omitsNews: true,
  perform: ({ here }, context) =>
    context.read((workspace) => {
      const { board, issues } = lintBoard(workspace)
      for (const warning of unguardedWarnings(workspace.root)) context.warn(warning)
      const view = taskViewOf(context, board, { here })
      for (const warning of here ? [] : linksToNowhere(view)) context.warn(warning)
      const { news, held, unsaid } = readNews(context, view)
      remember(context, unsaid, here ? undefined : stemsOf([...held, ...news]))
      const current = news.filter((item) => item.stays || unsaid.includes(item))
      return { ...overviewOf(view, issues, view.who), news: current, warnings: context.warnings() }
    }),
  text: briefText,
  json: briefJson,
})
