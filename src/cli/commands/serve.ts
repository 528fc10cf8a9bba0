import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { EXCHANGE_EVERY_MS, isShared } from '../../app/sync.js'
import { TaskLintError } from '../../errors.js'
import { printable } from '../../text/printable.js'
import type * as Web from '../../web/server.js'
import { type CommandSpec, type Flags, onlyRoot } from '../command.js'
import { ownScript } from '../invocation.js'
import { warn } from '../stdio.js'

/** Each change leaves a whole reading of the board as garbage, and by default V8 lets twice the heap pile up. */
const V8_FLAGS = ['--heap-growing-percent=25', '--semi-space-growth-factor=1']
const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }

export const serve: CommandSpec<Flags & { readonly port?: number; readonly open?: true }> = {
  name: 'serve',
  summary: 'show the board in a browser, live',
  parameters: {
    port: { type: 'integer', value: 'n', description: 'default: 4870, or the next free one; 0 takes any free one' },
    open: { type: 'boolean', description: 'open the page in the default browser' },
  },
  shared: ['root', 'preset', 'as'],
  async perform(flags): Promise<0> {
    const { port, preset, as } = flags
    // The server and the page are beside the program's folder, which is all that the git hook copies.
    const web = join(ownScript(), '../../web')
    if (!existsSync(join(web, 'server.js')))
      throw new TaskLintError(
        'not-found',
        'this is the git hook\'s copy, which has no page; run "serve" from the installed package',
      )
    for (const flag of V8_FLAGS) process.getBuiltinModule('node:v8').setFlagsFromString(flag)
    const { createRequire } = process.getBuiltinModule('node:module')
    const { startServer }: typeof Web = createRequire(ownScript())(join(web, 'server.js'))
    const board = { root: onlyRoot(flags), preset, as, folder: process.cwd() }
    const { url, root } = await startServer({ ...board, port, page: join(web, 'page') })

    process.stdout.write(
      `${url}\nServing ${printable(root)}. Whoever has this address can change the board. Ctrl-C stops.\n`,
    )
    // A handler runs only between two writes, so stopping cuts none short.
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(0))
    keepExchanging(root)
    if (flags.open) openInBrowser(url)
    return 0
  },
}

/** In a process of its own, so that the page answers while the remote does not. A failure is told once. */
function keepExchanging(root: string, lastFailure = ''): void {
  const again = (failure: string): void => {
    if (failure !== '' && failure !== lastFailure) warn(`no exchange with the other clones: ${failure}`)
    setTimeout(keepExchanging, EXCHANGE_EVERY_MS, root, failure)
  }
  if (!isShared(root)) again('')
  else
    process
      .getBuiltinModule('node:child_process')
      .execFile(process.execPath, [ownScript(), 'sync', `--root=${root}`], { windowsHide: true }, (error, _, stderr) =>
        again(error ? stderr.trim().replace(/^[\w-]+: /, '') || error.message : ''),
      )
}

function openInBrowser(url: string): void {
  const opener = OPENERS[process.platform] ?? 'xdg-open'
  process
    .getBuiltinModule('node:child_process')
    .spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => warn(`cannot start ${opener}; open the address yourself`))
    .unref()
}
