// For the browser tests, the benchmark and the manual's pictures.

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
]

export function launchChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  const executablePath = process.env.CHROMIUM || onPath.find((file) => existsSync(file))
  if (executablePath) return chromium.launch({ executablePath, args: FLAGS })
  // On macOS and Windows, Chrome is not on PATH.
  return chromium.launch({ channel: 'chrome', args: FLAGS }).catch((cause) => {
    throw new Error('there is no chromium on PATH; install it, or give its path in CHROMIUM', { cause })
  })
}
