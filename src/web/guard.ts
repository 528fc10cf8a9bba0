// Who may ask, and what a browser may do with the answer.

import type { MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { timingSafeEqual } from 'hono/utils/buffer'

const NONE = ["'none'"]
const SELF = ["'self'"]

/** Also `Referrer-Policy: no-referrer`, which keeps the address and its secret from the sites that a card links to. */
export const policy: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    connectSrc: SELF,
    imgSrc: [...SELF, 'data:'],
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
})

/** The secret is the first segment of the path. A cookie would be sent to every other port of this host too. */
export function guard(port: number, secret: string): MiddlewareHandler {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host)
  return async (context, next) => {
    const [host = '', origin] = [context.req.header('host'), context.req.header('origin')]
    const refuse = (why: string): Response => context.text(`${why}\n`, 403)
    context.header('cache-control', 'no-store')
    if (!hosts.includes(host.toLowerCase())) return refuse(`This server answers only as ${hosts.join(' or ')}.`)
    if (origin !== undefined && origin !== `http://${host}`) return refuse('This server answers only its own page.')
    if (!(await timingSafeEqual(context.req.path.split('/')[1] ?? '', secret)))
      return refuse('This address lacks the secret. Open the whole address that "ouro-task-lint serve" printed.')
    return next()
  }
}
