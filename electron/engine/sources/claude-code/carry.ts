import type { EventData } from '../../facts.ts'

/** A tool call whose result matters and has not been read yet. */
export interface OpenCall {
  id: string
  agentId: string
  request: string
  path?: string
  action?: EventData['ship']['action']
  /** Claude Code 1.0 links a helper to its call only by repeating the brief. */
  briefHash?: string
}

/** What reading must remember between lines. It is stored with the offset, so any split gives the same facts. */
export interface Carry {
  lastAt: number
  openCalls: OpenCall[]
  /** Claude Code 1.0 writes helpers into the main file with no id. This maps each chain's newest line to its first. */
  chains: [tip: string, agentId: string][]
}

export const noCarry = (): Carry => ({ lastAt: 0, openCalls: [], chains: [] })

/** Far more than run at once. The lists are searched for each line, so they must not grow with the file. */
const MOST_REMEMBERED = 256

export function remember<T>(list: T[], item: T): void {
  if (list.push(item) > MOST_REMEMBERED) list.shift()
}
