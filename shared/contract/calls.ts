import { z } from 'zod'
import { LIMITS } from '../limits.ts'
import { MODES } from '../policy.ts'
import { CLAIMS, STATUSES, type AuditView, type DoctorView, type TaskRow } from './audit.ts'
import type { Alert, PlanView } from './plan.ts'
import { agentPolicySchema, preferenceEditSchema, type PreferenceEdit, type Preferences } from './preferences.ts'
import { level, pathText, querySchema as query, shortText } from './query.ts'
import { HELPER_SORTS, REPORT_FORMATS } from './choices.ts'
import type { EngineStatus, NextEffort, PolicyView, WritePreview } from './setup.ts'
import { GROUPINGS, type Facets, type SearchHit, type Timeline, type UsageView } from './usage.ts'
import type { EscalationsView, Helper, HelperDetail, RoundsView, RunningHelper } from './work.ts'

const nothing = z.object({})
const limit = z.int().min(0).optional()
/** Without a token a write is only previewed. */
const token = shortText.optional()

const helperFilterSchema = z
  .object({
    search: shortText,
    status: z.enum(STATUSES),
    claim: z.enum(CLAIMS),
    configured: level.nullable(),
    ran: level.nullable(),
    claimed: level.nullable(),
    finding: pathText,
  })
  .partial()
export type HelperFilter = z.infer<typeof helperFilterSchema>

/** Every call that the engine answers, with its arguments. */
export const callSchemas = {
  status: nothing,
  facets: z.object({ query }),
  search: z.object({ text: shortText }),
  usage: z.object({ query, by: z.enum(GROUPINGS), limit }),
  timeline: z.object({
    query,
    split: z.enum(['project', 'model', 'role', 'effort']),
    step: z.enum(['day', 'week', 'month']).optional(),
  }),
  helpers: z.object({
    query,
    filter: helperFilterSchema.optional(),
    sort: z.object({ by: z.enum(HELPER_SORTS), descending: z.boolean() }).optional(),
    limit,
  }),
  helper: z.object({ key: shortText }),
  running: z.object({ query }),
  rounds: z.object({ query, limit }),
  escalations: z.object({ query, limit }),
  audit: z.object({ query, limit }),
  tasks: z.object({
    query,
    text: z.string().max(LIMITS.pastedBytes, 'That is more than 2 MB, far more than a /tasks screen'),
  }),
  doctor: z.object({ project: pathText }),
  report: z.object({ query, format: z.enum(REPORT_FORMATS), redact: z.boolean() }),
  reportFile: z.object({ file: pathText }),
  plan: z.object({ timezone: shortText.optional() }),
  connect: z.object({ folder: pathText.optional(), token }),
  disconnect: z.object({ folder: pathText.optional(), token }),
  installKit: z.object({ project: pathText.optional(), overwrite: z.boolean(), token }),
  policies: z.object({ project: pathText }),
  savePolicy: z.object({
    project: pathText,
    id: pathText,
    mode: z.enum(MODES),
    cap: level,
    agents: z.array(agentPolicySchema).max(500),
    token,
  }),
  nextEffort: z.object({
    project: pathText,
    agent: shortText,
    stage: shortText.optional(),
    complexity: level.optional(),
    after: z.enum(['test-failure', 'review-changes']).optional(),
  }),
  preferences: nothing,
  setPreference: preferenceEditSchema,
  backup: z.object({ file: pathText }),
  merge: z.object({ file: pathText }),
  forget: z.object({ query, confirmed: z.boolean() }),
  useSample: z.object({ on: z.boolean() }),
}

export interface Results {
  status: EngineStatus
  facets: Facets
  search: SearchHit[]
  usage: UsageView
  timeline: Timeline
  helpers: { helpers: Helper[]; count: number }
  helper: HelperDetail
  running: RunningHelper[]
  rounds: RoundsView
  escalations: EscalationsView
  audit: AuditView
  tasks: { rows: TaskRow[] }
  doctor: DoctorView
  report: { text: string; fileName: string }
  /** Its real path, if a report may be written there. */
  reportFile: { file: string }
  plan: PlanView
  connect: WritePreview
  disconnect: WritePreview
  installKit: WritePreview
  policies: PolicyView[]
  savePolicy: WritePreview
  nextEffort: NextEffort
  preferences: Preferences
  /** The edit that undoes this one. */
  setPreference: PreferenceEdit
  backup: { file: string }
  merge: { newRequests: number }
  forget: { requests: number; sessions: number; forgotten: boolean }
  useSample: null
}

export type CallName = keyof typeof callSchemas
export type Input<N extends CallName> = z.infer<(typeof callSchemas)[N]>

/** Errors travel as data, since a thrown one loses its kind on the way to a page. */
export type Reply<T> = { ok: true; value: T } | { ok: false; message: string }

export type EngineEvent = { type: 'changed' } | { type: 'progress' } | { type: 'alert'; alert: Alert }
