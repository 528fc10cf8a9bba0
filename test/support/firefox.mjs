// An installed Firefox, driven over WebDriver BiDi.

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { firefox } from 'playwright-core'

/** It resolves no name, and starts none of its own connections. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
}

const onPath = ['firefox-esr', 'firefox'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
)

export const FIREFOX = process.env.FIREFOX || onPath.find((file) => existsSync(file))

/** Firefox keeps caches and crash reports in the home folder, whatever its profile. */
export function launchFirefox(home) {
  // A release build takes the settings server from its preferences only with this variable.
  const env = { ...process.env, HOME: home, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' }
  return firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX, firefoxUserPrefs: PREFERENCES, env })
}
