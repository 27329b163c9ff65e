import type { Ladder, Level } from '../effort.ts'
import type { Loopback } from '../policy.ts'
import type { Spend } from '../spend.ts'
import type { EffortAudit } from './audit.ts'

export const HELPER_ROLES = ['build', 'verify', 'plan', 'explore', 'other'] as const
export type HelperRole = (typeof HELPER_ROLES)[number]
export type Role = HelperRole | 'main'
export type Verdict = 'pass' | 'fail'

/** What worca recorded of one iteration's effort. None of it is a measurement. */
export interface WorcaEffort {
  level: Level | null
  requested: Level | null
  base: Level | null
  cappedFrom: Level | null
  source: string | null
}

/** One run of a helper, from a prompt to its report. Only builds and checks are grouped into stages. */
export interface Round extends Spend {
  id: string
  helperId: string
  /** The helper's id, with its session in front where the id alone is not unique. */
  helperKey: string
  sessionId: string
  type: string | null
  description: string | null
  model: string | null
  startedAt: string
  role: HelperRole
  roleWords: string
  verdict: Verdict | null
  verdictWords: string | null
  rootCause: string | null
  failures: number | null
  /** The level that it ran at, or for worca the level asked for. */
  level: Level | null
  worca: WorcaEffort | null
}

export interface Helper extends Spend {
  id: string
  key: string
  sessionId: string
  parentId: string | null
  project: string
  type: string | null
  description: string | null
  model: string | null
  startedAt: string
  endedAt: string
  role: HelperRole
  verdict: Verdict | null
  effort: EffortAudit
}

export interface RequestDetail extends Spend {
  id: string
  at: string
  sessionId: string
  helperId: string | null
  roundId: string | null
  project: string
  machine: string
  model: string
  role: Role
  effort: Level | null
  /** For worca, whose level is what it asked for. */
  effortAsked: boolean
}

export interface HelperDetail {
  helper: Helper
  rounds: Round[]
  stageId: string | null
  requests: RequestDetail[]
}

export interface RunningHelper {
  helper: Helper
  model: string | null
  level: Level | null
  since: string
}

export type StageResult = 'passed' | 'failing' | 'reviewed' | 'unchecked'

export interface RoundTotal extends Spend {
  rounds: number
}

export interface BuildAndVerify {
  build: RoundTotal
  verify: RoundTotal
}

export interface Stage extends BuildAndVerify {
  /** The id of its first round. */
  id: string
  name: string
  project: string
  sessionId: string
  /** The first of the sessions that continue one another. Rounds can move only between stages that share it. */
  familyId: string
  startedAt: string
  result: StageResult
  /** The id of the round that carries the mark, when the user marked the stage as superseded. */
  supersededAt: string | null
  inLoop: boolean
  rounds: Round[]
}

export type BreachRule = 'checker-reused' | 'builder-checked' | 'builder-read-holdout' | 'shipped-unverified'
export type WarningRule = 'stall' | 'weak-pass'

export interface Flag<Rule> {
  rule: Rule
  /** Null for the main thread. */
  helperId: string | null
  helperKey: string | null
  sessionId: string
  stageId: string
  at: string
  evidence: string
}

export interface PassRate {
  level: Level | null
  model: string | null
  asked: boolean
  builds: number
  passed: number
}

export interface RoundsView extends BuildAndVerify {
  stages: Stage[]
  /** Before any limit on `stages`. */
  stageCount: number
  passedStages: number
  main: Spend
  otherHelpers: Spend
  whole: Spend
  /** An average check over an average build, in the stages that have both. */
  ratio: { tokens: number | null; costUsd: number | null; stages: number; approximate: boolean }
  passedStageCost: Spend
  byDay: (BuildAndVerify & { key: string })[]
  byEffort: (BuildAndVerify & { key: string })[]
  passRates: PassRate[]
  breaches: Flag<BreachRule>[]
  breachCount: number
  warnings: Flag<WarningRule>[]
}

export type Trigger = 'failed-check' | 'manual' | Loopback

/** A change of level between two builds, two worca iterations or two requests of the main thread. */
export interface EffortStep {
  /** `held` is a loopback that a cap kept from climbing. Only `up` is an escalation. */
  kind: 'up' | 'down' | 'held'
  helperId: string | null
  helperKey: string | null
  roundId: string | null
  sessionId: string
  trackId: string
  trackName: string
  at: string
  model: string | null
  from: Level
  to: Level
  /** The levels are what worca asked for, not what a log measured. */
  asked: boolean
  rungs: number
  trigger: Trigger
  /** The failed check's root cause or verdict line. */
  reason: string | null
  /** Against the round before; for the main thread, per request. */
  costChangeUsd: number | null
  nextVerdict: Verdict | null
}

/** Effort over the rounds of one stage, or over one session's main thread. */
export interface Track {
  id: string
  name: string
  project: string
  sessionId: string
  stageId: string | null
  model: string | null
  /** The levels are what worca asked for, not what a log measured. */
  asked: boolean
  ladder: Ladder
  points: { at: string; level: Level; helperKey: string | null; nextVerdict: Verdict | null; costUsd: number | null }[]
  steps: EffortStep[]
}

export interface EscalationsView {
  escalations: EffortStep[]
  /** Before any limit on the lists. */
  count: number
  checked: number
  passed: number
  tracks: Track[]
  trackCount: number
}
