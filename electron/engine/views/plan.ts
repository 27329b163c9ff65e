import { ascending } from '../../../shared/collections.ts'
import type { PlanView, PlanWindow } from '../../../shared/contract/plan.ts'
import { DAY, HOUR, iso, MINUTE } from '../../../shared/time.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { seriesOf, windowOf } from '../analysis/plan/windows.ts'
import { Scope } from '../analysis/scope.ts'
import { budgetStatuses } from './budgets.ts'
import { planShareOf, readingsSince } from './plan-share.ts'
import { spendIn } from './dimensions.ts'

/** A window that has not been reported for this long is no longer part of the plan. */
const LOOK_BACK_MS = 14 * DAY

export const planWindows = (ledger: Ledger, now: number, timezone?: string): PlanWindow[] =>
  seriesOf(readingsSince(ledger, now - LOOK_BACK_MS)).map((readings) => windowOf(readings, now, timezone))

export function planView(ledger: Ledger, timezone?: string, now = Date.now()): Omit<PlanView, 'connections'> {
  const since = (from: number): Scope => new Scope(ledger, {}, { from, until: Infinity })
  const windows = planWindows(ledger, now, timezone)
  const week = windows.find(({ name, state }) => name === 'seven_day' && state !== 'reset')
  const hits = since(now - LOOK_BACK_MS)
    .families.flatMap(({ limitHits }) => limitHits)
    .filter(({ at }) => at >= now - LOOK_BACK_MS)
  // Every running thread meets the same limit at once.
  const distinct = new Map(hits.map((hit) => [`${Math.floor(hit.at / MINUTE)} ${hit.name}`, hit]))
  return {
    windows,
    limitHits: [...distinct.values()].sort(ascending(({ at }) => at)).map(({ at, name }) => ({ at: iso(at), name })),
    share: week
      ? planShareOf(since(week.refilledAt ? Date.parse(week.refilledAt) : Date.parse(week.resetsAt) - 7 * DAY))
      : null,
    lastFiveHours: spendIn(since(now - 5 * HOUR)),
    lastSevenDays: spendIn(since(now - 7 * DAY)),
    budgets: budgetStatuses(ledger, now, timezone),
  }
}
