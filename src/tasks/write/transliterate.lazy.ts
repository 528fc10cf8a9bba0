import anyAscii from 'any-ascii'

export function transliterate(text: string): string {
  // Chinese has no spaces, and its syllables would run together.
  return anyAscii(text.normalize().replace(/\p{Script=Han}/gu, ' $& '))
}
