/** Fewer issues or steps than this are over before anyone could read a line about them. */
const LONG_RUN = 500

export interface Progress {
  planning(issues: number): void
  writing(done: number, total: number): void
}

/** Keeps one line on a terminal's stderr up to date, and clears it at the end. */
export function withProgress<Result>(work: (progress: Progress) => Result): Result {
  let shown = false
  const show = (line: string): void => {
    if (!process.stderr.isTTY) return
    process.stderr.cursorTo(0)
    process.stderr.write(line)
    process.stderr.clearLine(1)
    shown = true
  }
  try {
    return work({
      planning: (issues) => issues >= LONG_RUN && show(`planning for ${issues} issues`),
      writing: (done, total) => total >= LONG_RUN && done % 100 === 0 && show(`writing ${done} of ${total}`),
    })
  } finally {
    if (shown) show('')
  }
}
