/** What uninstalling cannot tell from a file, by the place in it: see json-entries.ts. */
export type Originals = Record<string, string>

/** Our part in one of an agent's files. No text means no file. Both functions throw for a file that they refuse. */
export interface AgentFile {
  /** From the project's folder. */
  readonly path: string
  /** Whose record has its originals, where two agents share the file. */
  readonly record?: string
  /** Whether the file, as it is after `install`, lets the agent call our server's tools unasked. */
  preApproves?(text: string): boolean
  install(text: string | undefined, originals: Originals): string
  uninstall(text: string, originals: Originals): string | undefined
}
