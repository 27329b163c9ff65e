import type { Level } from '../../../../shared/effort.ts'
import type { Tokens } from '../../../../shared/spend.ts'
import type { EventData, Report, RoleCue, WorcaIteration } from '../../facts.ts'
import type { PackedItems } from './bill-items.ts'

export interface SessionRecord {
  id: string
  source: number
  cwd: string | null
  title: string | null
  startedAt: number
  isWorca: boolean
}

/** What every usage figure is added up from. */
export interface Rollup {
  sessions: SessionRecord[]
  sources: number[]
  items: PackedItems
  unlogged: { at: number; session: number; tokens: Record<string, Tokens> } | null
  limitHits: { at: number; name: string | null }[]
}

/** From one prompt to its report. */
export interface RunRecord {
  id: string
  at: number
  endedAt: number
  /** As logged, with any date or provider prefix. */
  model: string | null
  /** Distinct, in order of first use. */
  levels: Level[]
  requests: number
  edited: boolean
  cue: RoleCue | null
  report: Report | null
  reads: string[]
}

/** The request that launched a helper. */
export interface Launcher {
  request: string
  at: number
  level: Level | null
  model: string | null
  skill: string | null
  /** Set when the launch was part of a `-p` run. */
  runStartedAt: number | null
  teammate: boolean
}

export interface HelperRecord {
  id: string
  key: string
  session: number
  parentId: string | null
  type: string | null
  description: string | null
  version: string | null
  builtIn: boolean | null
  callEffort: Level | null
  launcher: Launcher | null
  /** `known` is false when the script may set a level that could not be read from it. */
  workflow: { effort: Level | null; known: boolean } | null
  skill: string | null
  /** Set while the log shows no end: its latest activity, and the request under way. */
  unfinished: (Partial<EventData['attempt']> & { at: number }) | null
  iteration: WorcaIteration | null
  runs: RunRecord[]
}

/** Consecutive requests of a main thread at one level. */
export interface Stretch {
  at: number
  model: string
  level: Level | null
  underSkill: boolean
  /** Copied from the session that this one continues. */
  borrowed: boolean
  requests: number
  tokens: Tokens
}

export interface MainRecord {
  session: number
  /** Empty when the level never changed. */
  stretches: Stretch[]
  commands: (EventData['effort-command'] & { at: number; next: { level: Level | null; model: string } | null })[]
  persona: { name: string; at: number; level: Level; model: string } | null
}

/** What the audit and the rounds are worked out from. It holds nothing that the user can change. */
export interface Work {
  helpers: HelperRecord[]
  mains: MainRecord[]
  failedCalls: { at: number; session: number; type: string; description: string | null }[]
  ships: { at: number; session: number; helperKey: string | null; action: EventData['ship']['action'] }[]
  hasLoopMarker: boolean
}
