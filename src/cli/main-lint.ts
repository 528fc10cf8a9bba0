// The program with no command but the lint, so that the hook loads nothing else. `scripts/launcher.cjs` picks it.

import { main } from './program.js'

main([])
