import { COMMANDS } from './commands/index.js'
import { main } from './program.js'

main(COMMANDS)
