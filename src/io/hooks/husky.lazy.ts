/** husky cannot be bundled, and only a module that Node itself has loaded can import it. */
export async function loadHusky(): Promise<(folder: string) => string> {
  return (await import('husky')).default
}
