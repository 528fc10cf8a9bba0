import { invalidInput } from '../errors.js'

export async function readStdin(): Promise<string> {
  const bytes = await process.getBuiltinModule('node:stream/consumers').buffer(process.stdin)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw invalidInput('stdin is not UTF-8')
  }
}

export async function textOrStdin(text: string | undefined): Promise<string | undefined> {
  return text === '-' ? readStdin() : text
}
