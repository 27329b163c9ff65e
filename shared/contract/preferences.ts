import { z } from 'zod'
import { BUDGET_SCOPES } from './plan.ts'
import { level, pathText, shortText } from './query.ts'
import { HELPER_ROLES } from './work.ts'

const amount = z.number().min(0).max(1e9)
const role = z.enum(HELPER_ROLES)
const day = z.iso.date('Write dates as 2026-12-01')
const instant = z.iso.datetime()
const name = shortText.trim().min(1, 'This cannot be empty')

/** The user's own rows, by kind. Each is stored under a natural id, named here. */
const preferenceSchemas = {
  /** By path. */
  claudeFolder: z.literal(true),
  worcaProject: z.literal(true),
  loopProject: z.literal(true),
  /** By the path in the logs: the path here. */
  pathMap: pathText,
  /** By project: the project that it joins. */
  projectMerge: pathText,
  /** By model and first day. */
  price: z
    .object({
      model: name,
      from: day.optional(),
      until: day.optional(),
      rates: z.object({ input: amount, output: amount, cacheWrite5m: amount, cacheWrite1h: amount, cacheRead: amount }),
    })
    .refine(({ from, until }) => !from || !until || from < until, 'The price must start before it ends'),
  /** By field and pattern. */
  roleRule: z.object({ field: z.enum(['type', 'description']), pattern: name, role }),
  /** By pattern. */
  holdoutPattern: z.literal(true),
  /** By round id. */
  role,
  verdict: z.enum(['pass', 'fail', 'none']),
  stageName: name,
  superseded: z.literal(true),
  /** By any id; applied in the order made. */
  regroup: z.object({ action: z.enum(['move', 'split', 'merge']), round: shortText, into: shortText.optional() }),
  /** By finding id: the time of the last occurrence that was dismissed. */
  dismissal: instant,
  /** By scope, target and unit. */
  budget: z
    .object({
      scope: z.enum(BUDGET_SCOPES),
      target: pathText.optional(),
      unit: z.enum(['usd', 'percent']),
      cap: amount.positive('The cap must be above zero'),
    })
    .refine(
      ({ scope, target }) => (scope === 'project' || scope === 'stage') === Boolean(target),
      'Choose the project or stage to cap',
    ),
  /** By any id. */
  outsideRound: z.object({
    at: instant,
    description: name,
    model: name,
    role: z.enum(['build', 'verify']),
    project: pathText.optional(),
    stage: shortText.optional(),
    estimateUsd: amount,
    billedUsd: amount.optional(),
  }),
  typedReading: z.object({
    at: instant,
    folder: pathText.optional(),
    name: z.enum(['five_hour', 'seven_day']),
    usedPercent: z.number().min(0).max(100),
    resetsAt: instant,
  }),
  /** By alert kind. */
  mutedAlert: z.literal(true),
}

export type PreferenceKind = keyof typeof preferenceSchemas
export type PreferenceValue<K extends PreferenceKind> = z.infer<(typeof preferenceSchemas)[K]>

/** Each kind's rows as key and value, oldest first. */
export type Preferences = { [K in PreferenceKind]?: [key: string, value: PreferenceValue<K>][] }

/** A null value removes the row. */
export type PreferenceEdit = {
  [K in PreferenceKind]: { kind: K; key: string; value: PreferenceValue<K> | null }
}[PreferenceKind]

const edits = Object.entries(preferenceSchemas).map(([kind, value]) =>
  z.object({ kind: z.literal(kind), key: pathText, value: value.nullable() }),
)
export const preferenceEditSchema = z.discriminatedUnion('kind', [
  edits[0]!,
  ...edits.slice(1),
]) as z.ZodType<PreferenceEdit>

export const agentPolicySchema = z.object({
  name,
  model: shortText.nullable(),
  maxTurns: z.int().min(1).max(100_000).nullable(),
  effort: level.nullable(),
})
export type AgentPolicy = z.infer<typeof agentPolicySchema>
