import { render } from 'preact'
import { App } from './app.js'
import { followBoard } from './state/live.js'
import { followLinks } from './state/route.js'

followBoard()
followLinks()
render(<App />, document.body)
