import { render } from 'preact'
import { App } from './app.js'
import { followBoard } from './state/live.js'
import { followPointer } from './state/pointer.js'
import { followLinks } from './state/route.js'

followBoard()
followLinks()
followPointer()
render(<App />, document.body)
