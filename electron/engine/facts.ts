import type { HelperRole, Trigger, Verdict, WorcaEffort } from '../../shared/contract/work.ts'
import type { Asked, EffortSettings } from '../../shared/effort-resolver.ts'
import type { Level } from '../../shared/effort.ts'
import type { Tokens } from '../../shared/spend.ts'

/** Raise this when a source reads its input differently. Logs that survive are then read again. */
export const PARSER_VERSION = 1

export type SourceKind = 'claude-code' | 'worca'

/** What a request's lines showed, as bits, so that lines combine in any order. */
export const SEEN = { finalUsage: 1, toolCall: 2, edit: 4 } as const

export interface RequestFact {
  id: string
  at: number
  model: string
  effort: Level | null
  skill: string | null
  input: number
  output: number
  /** Both lifetimes together, since some lines give no split. */
  cacheWrite: number
  cacheWrite1h: number
  cacheRead: number
  searches: number
  tariff: number
  seen: number
  /** worca's own figure. Claude Code's requests are priced when asked for. */
  reportedUsd: number | null
}

export const tokensOf = (request: RequestFact): Tokens => ({
  input: request.input,
  output: request.output,
  cacheWrite5m: request.cacheWrite - request.cacheWrite1h,
  cacheWrite1h: request.cacheWrite1h,
  cacheRead: request.cacheRead,
})

/** Folds in another sighting of the same request. Earlier lines can carry partial counts, so the largest wins. */
export function mergeRequest(into: RequestFact, other: RequestFact): void {
  into.at = Math.min(into.at, other.at)
  into.effort ??= other.effort
  into.skill ??= other.skill
  into.input = Math.max(into.input, other.input)
  into.output = Math.max(into.output, other.output)
  into.cacheWrite = Math.max(into.cacheWrite, other.cacheWrite)
  into.cacheWrite1h = Math.max(into.cacheWrite1h, other.cacheWrite1h)
  into.cacheRead = Math.max(into.cacheRead, other.cacheRead)
  into.searches = Math.max(into.searches, other.searches)
  into.tariff |= other.tariff
  into.seen |= other.seen
  if (other.reportedUsd !== null) into.reportedUsd = Math.max(into.reportedUsd ?? 0, other.reportedUsd)
}

/** The vocabulary word that suggests a role. */
export interface RoleCue {
  role: HelperRole
  word: string
}

/** All that is kept of a helper's reply. */
export interface Report {
  verdict?: Verdict
  verdictWords?: string
  rootCause?: string
  failures?: number
  claimed?: Level
  /** Present without `claimed` when the claim is vague. */
  claimWords?: string
  stage?: string
}

export interface Call {
  request: string
  type: string | null
  description: string | null
  effort: Level | null
  teammate: boolean
}

export interface WorkflowOptions {
  label: string | null
  effort: Level | null
}

export interface WorcaIteration {
  agent: string
  stage: string
  title: string | null
  model: string | null
  endedAt: number | null
  loopback: Trigger | null
  verdict: Verdict | null
  outcome: string | null
  failures: number | null
  effort: WorcaEffort
  /** Set when the iteration took its level from the label of another task than its own. */
  borrowedLabel: { task: string; from: string } | null
}

/** Everything but requests that a thread's log tells, by kind. */
export interface EventData {
  /** To a helper. */
  prompt: { cue: RoleCue | null }
  report: Report & { request: string }
  call: Call
  /** The answer to an Agent or Workflow call, under the call's id. */
  result: { agentId?: string; runId?: string; missingType?: string; report?: Report }
  workflow: { agents: WorkflowOptions[]; mentionsEffort: boolean }
  meta: {
    type?: string
    description?: string
    callId?: string
    parentId?: string
    effort?: Level
    builtIn?: boolean
    runId?: string
  }
  read: { path: string }
  ship: { action: 'git push' | 'gh pr create' | 'gh pr merge' }
  /** A helper's latest request, logged before any reply. */
  attempt: { model: string | null; effort: Level | null }
  /** Under the helper's id. */
  ended: Record<string, never>
  'cost-state': { startedAt: number; tokens: Record<string, Tokens> }
  'effort-command': { level: Level | null; variable: string | null }
  'limit-hit': { name: string | null }
  title: { text: string }
  /** Under the id of the session that carries on. */
  'continued-in': Record<string, never>
  'loop-marker': Record<string, never>
  /** A prompt that began a `-p` run. */
  'run-start': Record<string, never>
  'main-agent': { name: string }
  iteration: WorcaIteration
}

export type EventKind = keyof EventData
export type EventOf<K extends EventKind> = { kind: K; key: string; at: number; data: EventData[K] }
export type ThreadEvent = { [K in EventKind]: EventOf<K> }[EventKind]

/** A session's own conversation (`agentId` is empty), or one helper's part in it. */
export interface ThreadFacts {
  sessionId: string
  agentId: string
  /** From its earliest line. */
  start: { at: number; cwd: string | null; version: string | null; entrypoint: string | null } | null
  /** Its earliest line of a kind that a fork does not copy. */
  openedAt: number | null
  requests: RequestFact[]
  events: ThreadEvent[]
}

export const emptyThread = (sessionId: string, agentId: string): ThreadFacts => ({
  sessionId,
  agentId,
  start: null,
  openedAt: null,
  requests: [],
  events: [],
})

const UNIQUE_AGENT_ID_LENGTH = 17
export const isUniqueAgentId = (agentId: string): boolean => agentId.length >= UNIQUE_AGENT_ID_LENGTH

/** A shorter id is unique only within its session. */
export const helperKeyOf = ({ sessionId, agentId }: Pick<ThreadFacts, 'sessionId' | 'agentId'>): string =>
  isUniqueAgentId(agentId) ? agentId : `${sessionId}/${agentId}`

export type DefinitionScope = 'managed' | 'project' | 'user' | 'plugin'

/** The keys of an agent or skill file that bear on effort. */
export interface Definition {
  kind: 'agent' | 'skill'
  scope: DefinitionScope
  name: string
  effort: Asked | null
  /** The key and value as written, when Claude Code cannot use them. */
  mistake: string | null
  line: number | null
  model: string | null
  maxTurns: number | null
  forks: boolean
  /** Why Claude Code never loads this file. */
  notLoaded: 'in-skill' | 'no-frontmatter' | 'no-name' | null
}

export interface SettingsFile extends EffortSettings {
  kind: 'settings'
  model?: string
  /** By key, nested keys joined with dots. */
  lines: Record<string, number>
  /** Keys that differ from an effort key only in spelling. */
  misspelt: string[]
  unreadable?: string
}

/** A working folder that logs name: where its configuration lies, and the repository that it is a worktree of. */
export interface Place {
  kind: 'place'
  roots: string[]
  repository: string | null
}

export type ConfigContent = Definition | SettingsFile | Place

/** One state of a configuration file, and the time for which it is known to have stood. */
export interface ConfigCopy<Content extends ConfigContent = ConfigContent> {
  machine: string
  path: string
  /** The Claude folder, project folder or managed folder that it belongs to. */
  root: string
  fromGit: boolean
  from: number
  /** Null while it is the file on disk. */
  until: number | null
  /** When it was found changed or deleted. Between `until` and this, nobody was looking. */
  goneBy?: number | null
  content: Content
}

export interface PlanReading {
  folder: string
  name: string
  at: number
  usedPercent: number
  resetsAt: number
}
