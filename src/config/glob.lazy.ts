import picomatch from 'picomatch'

export function matcherFor(globs: string[]): (path: string) => boolean {
  return picomatch(globs, { dot: true, windows: false })
}
