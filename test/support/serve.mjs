import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

const CLI = fileURLToPath(new URL('../../dist/bin/ouro-task-lint.js', import.meta.url))

/** Starts the built `serve`, and waits for its address. */
export function spawnServer(cwd, { args = ['--port', '0'], env = process.env, program = CLI } = {}) {
  const child = spawn(process.execPath, [program, 'serve', ...args], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  const stop = () => {
    child.kill()
    return exited
  }
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (text) => resolve({ url: /http\S+/.exec(text)[0], pid: child.pid, stop }))
    exited.then(([code]) => reject(new Error(`serve ended with ${code}`)))
  })
}
