const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/

/** An ISO date or timestamp of a day that exists. */
export function isIsoDate(text: string): boolean {
  const [, year, month, day] = ISO.exec(text) ?? []
  if (!day) return false
  return new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCMonth() === Number(month) - 1
}
