import { isCancel, select } from '@clack/prompts'

/** One of the choices, or nothing on Ctrl-C or Escape. */
export async function choose<Choice extends { label: string }>(
  message: string,
  choices: readonly Choice[],
): Promise<Choice | undefined> {
  const answer = await select({ message, options: choices.map(({ label }, value) => ({ label, value })) })
  return isCancel(answer) ? undefined : choices[answer]
}
