import { join } from 'node:path'

/** For a test that runs npm: the certificates that reach the registry, and a cache outside the home folder. */
export function npmEnvironment(folder) {
  return { NODE_EXTRA_CA_CERTS: process.env.NPM_EXTRA_CA_CERTS, npm_config_cache: join(folder, 'npm-cache') }
}
