import type { Level } from '../effort.ts'
import type { Spend } from '../spend.ts'
import type { Helper } from './work.ts'

export const STATUSES = [
  'applied',
  'clamped',
  'inherited',
  'overridden',
  'misconfigured',
  'unsupported',
  'unrecorded',
  'unsure',
] as const
export type Status = (typeof STATUSES)[number]
export type Cause = 'lock' | 'cap' | 'fork' | 'client' | 'stale-definition' | 'environment'
export const CLAIMS = ['confirmed', 'contradicted', 'unconfirmed', 'vague', 'none'] as const
export type Claim = (typeof CLAIMS)[number]

export type ConfiguredBy =
  'call' | 'workflow' | 'definition' | 'skill' | 'parent' | 'environment' | 'session' | 'settings' | 'model' | 'policy'

export interface FileLine {
  path: string
  line: number | null
}

export interface EffortAudit {
  configured: Level | null
  configuredBy: ConfiguredBy | null
  ran: Level | null
  claimed: Level | null
  shown: Level | null
  status: Status
  cause: Cause | null
  /** Null when there is no cause; false when it is inferred. */
  causeCertain: boolean | null
  claim: Claim
  claimWords: string | null
  claimMatchesConfigured: boolean | null
  /** The status in a sentence or two. */
  explanation: string
}

export type FindingKind =
  | Cause
  | 'unexplained'
  | 'clamped'
  | 'unsupported'
  | 'misconfigured'
  | 'contradicted'
  | 'stand-in'
  | 'effort-command'
  | 'main-agent'
  | 'worca-jump'
  | 'worca-label'

export interface Finding extends Spend {
  id: string
  kind: FindingKind
  /** Only a problem makes `audit` exit 1. */
  severity: 'problem' | 'notice'
  title: string
  evidence: string[]
  fix: string
  file: FileLine | null
  helperIds: string[]
  helperCount: number
  firstAt: string
  lastAt: string
  dismissed: boolean
}

/** How many helpers share each combination. */
export interface AgreementCell {
  configured: Level | null
  ran: Level | null
  claimed: Level | null
  status: Status
  claim: Claim
  helpers: number
}

export interface AuditView {
  findings: Finding[]
  helpers: number
  cells: AgreementCell[]
}

export interface TaskRow {
  description: string
  status: string | null
  model: string | null
  shown: Level | null
  /** The screen was too narrow to show whether there was a level. */
  cutOff: boolean
  match: 'one' | 'several' | 'none'
  helperId: string | null
  ran: Level | null
  helper: Helper | null
}

export interface DoctorAgent {
  name: string
  file: FileLine
  model: string
  level: Level | null
  why: string
}

export interface DoctorProblem {
  kind: 'typo' | 'not-loaded' | 'shadowed' | 'variable' | 'cap' | 'lock' | 'ignored-setting' | 'ladder' | 'unreadable'
  message: string
  fix: string
  file: FileLine | null
}

export interface DoctorView {
  project: string
  main: Omit<DoctorAgent, 'name' | 'file'>
  agents: DoctorAgent[]
  problems: DoctorProblem[]
}
