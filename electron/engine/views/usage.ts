import { ascending, descending, ensure } from '../../../shared/collections.ts'
import { ROLE_NAMES } from '../../../shared/contract/labels.ts'
import type { Grouping, Timeline, UsageRow, UsageView } from '../../../shared/contract/usage.ts'
import type { Role } from '../../../shared/contract/work.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { modelName } from '../../../shared/models.ts'
import { addSpend, noSpend, sumSpend, totalTokens, type Spend } from '../../../shared/spend.ts'
import { calendar, DAY, HOUR, inSpan, type Step } from '../../../shared/time.ts'
import { effortKey, NO_LEVEL, sessionName, type Entry } from '../analysis/entries.ts'
import type { Family } from '../analysis/family.ts'
import type { Scope } from '../analysis/scope.ts'

export interface Dimension {
  keyOf: (entry: Entry, family: Family) => string
  labelOf: (key: string, entry: Entry) => string
}

export function dimensionOf(by: Grouping, { query, ledger }: Scope): Dimension {
  switch (by) {
    case 'project':
      return { keyOf: ({ session }) => session.project, labelOf: (key) => ledger.projectLabels.get(key) ?? key }
    case 'session':
      return { keyOf: ({ session }) => session.id, labelOf: (_, { session }) => sessionName(session) }
    case 'model':
      return { keyOf: ({ model }) => model, labelOf: modelName }
    case 'role':
      return { keyOf: (entry, family) => family.roleOf(entry), labelOf: (key) => ROLE_NAMES[key as Role] }
    case 'effort':
      return {
        keyOf: ({ effort, session }) => effortKey(effort, session.isWorca),
        labelOf: (key) => (key === NO_LEVEL ? 'not recorded' : key),
      }
    default: {
      const spanOf = calendar(by, query.timezone)
      return { keyOf: ({ at }) => spanOf(at).key, labelOf: (key) => key }
    }
  }
}

export const byLevel = ascending<{ key: string }>(
  ({ key }) => LEVELS.findIndex((level) => key.startsWith(level)) + 1 || 9,
  ({ key }) => key,
)
const byCost = descending<UsageRow>(
  ({ costUsd }) => costUsd ?? 0,
  ({ tokens }) => totalTokens(tokens),
  ({ key }) => key,
)

function inOrder(rows: UsageRow[], by: Grouping): UsageRow[] {
  if (by === 'day' || by === 'week' || by === 'month') return rows.sort(ascending(({ key }) => key))
  if (by === 'role') return rows.sort(ascending(({ key }) => Object.keys(ROLE_NAMES).indexOf(key)))
  return rows.sort(by === 'effort' ? byLevel : byCost)
}

/** Claude Code's totals are per session and model, so a query on anything finer has no such figure. */
function unloggedCost(scope: Scope): number | null {
  let total: number | null = null
  for (const { unlogged, sessions } of scope.isNarrow ? [] : scope.families) {
    if (!unlogged || !inSpan(unlogged.at, scope.span) || !scope.hasSession(sessions[unlogged.session]!)) continue
    total ??= 0
    for (const [model, tokens] of Object.entries(unlogged.tokens)) {
      total +=
        scope.ledger.context.price({ at: unlogged.at, model, tokens, tariff: 0, promptBand: 0, searches: 0 }) ?? 0
    }
  }
  return total
}

export function usageView(scope: Scope, by: Grouping, limit = Infinity): UsageView {
  const { keyOf, labelOf } = dimensionOf(by, scope)
  const groups = new Map<string, UsageRow>()
  const unpriced = new Set<string>()
  scope.eachEntry((entry, family) => {
    addSpend(
      ensure(groups, keyOf(entry, family), (key) => ({ key, label: labelOf(key, entry), ...noSpend() })),
      entry,
    )
    if (entry.costUsd === null) unpriced.add(entry.model)
  })
  const rows = inOrder([...groups.values()], by)
  const isCalendar = by === 'day' || by === 'week' || by === 'month'
  return {
    totals: { ...sumSpend(rows), unloggedCostUsd: unloggedCost(scope), unpricedModels: [...unpriced].sort() },
    rows: isCalendar ? rows.slice(Math.max(0, rows.length - limit)) : rows.slice(0, limit),
    rowCount: rows.length,
  }
}

export function spendIn(scope: Scope): Spend {
  const total = noSpend()
  scope.eachEntry((entry) => addSpend(total, entry))
  return total
}

/** With these two limits a chart has under 1,000 marks. */
const MOST_POINTS = 120
const MOST_SERIES = 6
const OTHER_SERIES = '(the rest)'
const STEP_LENGTHS: [Step, number][] = [
  ['hour', HOUR],
  ['day', DAY],
  ['week', 7 * DAY],
  ['month', 28 * DAY],
]

function stepFor(length: number, least: Step = length <= 2 * DAY + HOUR ? 'hour' : 'day'): Step {
  const steps = STEP_LENGTHS.slice(STEP_LENGTHS.findIndex(([step]) => step === least))
  return steps.find(([, size]) => length / size <= MOST_POINTS)?.[0] ?? 'month'
}

/** From the period's start, or the first request, to the period's end or the last request. */
function extentOf(scope: Scope): [first: number, last: number] | null {
  let [first, last] = [Infinity, -Infinity]
  scope.eachEntry(({ at }) => {
    if (at < first) first = at
    if (at > last) last = at
  })
  const { from, until } = scope.span
  if (first > last) return null
  return Number.isFinite(from)
    ? [Math.max(from, first - 366 * DAY), Math.max(last, Math.min(until - 1, Date.now()))]
    : [first, last]
}

export function timelineView(scope: Scope, split: Grouping, leastStep?: Step): Timeline {
  const extent = extentOf(scope)
  if (!extent) return { step: 'day', series: [], points: [] }
  const step = stepFor(extent[1] - extent[0], leastStep)
  const spanOf = calendar(step, scope.query.timezone)
  const { keyOf, labelOf } = dimensionOf(split, scope)
  const rows = new Map<string, { label: string; byStep: Map<number, Spend> }>()
  scope.eachEntry((entry, family) => {
    const key = keyOf(entry, family)
    const row = ensure(rows, key, () => ({ label: labelOf(key, entry), byStep: new Map() }))
    addSpend(ensure(row.byStep, spanOf(entry.at).from, noSpend), entry)
  })

  const ranked = inOrder(
    [...rows].map(([key, { label, byStep }]) => ({ key, label, ...sumSpend(byStep.values()) })),
    split,
  )
  const isCrowded = (split === 'project' || split === 'model') && ranked.length > MOST_SERIES
  const series = (isCrowded ? ranked.slice(0, MOST_SERIES - 1) : ranked).map(({ key, label }) => ({ key, label }))
  const points: Timeline['points'] = []
  for (let span = spanOf(extent[0]); span.from <= extent[1]; span = spanOf(span.until)) {
    const parts: Record<string, Spend> = Object.create(null)
    for (const [index, { key }] of ranked.entries()) {
      const spend = rows.get(key)!.byStep.get(span.from)
      if (spend) addSpend((parts[index < series.length ? key : OTHER_SERIES] ??= noSpend()), spend)
    }
    points.push({ ...span, parts })
  }
  return { step, series: isCrowded ? [...series, { key: OTHER_SERIES, label: 'The rest' }] : series, points }
}
