import type { Level } from '../effort.ts'
import type { Mode, RuleSetName } from '../policy.ts'
import type { AgentPolicy } from './preferences.ts'

export interface SourceHealth {
  kind: 'claude-code' | 'worca'
  path: string
  /** `history`: stored once, but not read in this run. */
  origin: 'default' | 'named' | 'added' | 'history'
  /** For an added folder, its path as the user gave it. */
  addedAs?: string
  found: boolean
  files: number
  badLines: number
}

export interface EngineStatus {
  sample: boolean
  dataDir: string
  inbox: string
  hasData: boolean
  /** False until the first pass over the logs has finished. */
  caughtUp: boolean
  progress: { doneBytes: number; totalBytes: number } | null
  sources: SourceHealth[]
  badFiles: { path: string; badLines: number }[]
  problems: string[]
  /** Set after a damaged database was put aside. */
  recovery: { setAside: string; backup: string | null } | null
}

/** What a write to the user's files would change. `token` proves that the files are still as previewed. */
export interface WritePreview {
  files: { path: string; isNew: boolean; changes: { key: string; from: string | null; to: string | null }[] }[]
  notes: string[]
  token: string
  written: boolean
}

export interface LevelRecord {
  /** Null for rounds with no level on record. */
  level: Level | null
  rounds: number
  costPerRoundUsd: number | null
  checked: number
  passed: number
}

export interface PolicyView {
  /** Names one set of files in a project. */
  id: string
  title: string
  rules: RuleSetName
  file: string
  note: string | null
  mode: Mode
  cap: Level
  /** Model names that may be chosen, and the ids that they stand for. */
  models: Record<string, string>
  defaultModel: string
  agents: (AgentPolicy & { history: LevelRecord[] })[]
}

export interface NextEffort {
  level: Level | null
  why: string
  spentBudgets: string[]
}
