// Builds dist/action/ alone, which is all that action.yml needs. Run it from the project's top.

import { bundle } from './bundle.mjs'

await bundle(['src/action/main.ts'], 'dist/action')
