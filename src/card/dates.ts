const ISO =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/

/** An ISO date or timestamp of a day that exists. */
export function isIsoDate(text: string): boolean {
  if (!ISO.test(text)) return false
  const day = text.slice(8, 10)
  // `Date` takes 30 February for a day in March.
  return day < '29' || new Date(text.slice(0, 10)).getUTCDate() === Number(day)
}

/** The ISO date that is some days after another. */
export function daysAfter(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 24 * 60 * 60_000).toISOString().slice(0, 10)
}
