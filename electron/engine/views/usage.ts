import { isPresent, lastOf, sum } from '../../../shared/collections.ts'
import { isCalendar, type Grouping, type UsageView } from '../../../shared/contract/usage.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { inSpan } from '../../../shared/time.ts'
import type { Scope } from '../analysis/scope.ts'
import { dimensionOf, inOrder, spendBy } from './dimensions.ts'

const sumIfAny = (costs: number[]): number | null => (costs.length > 0 ? sum(costs, (cost) => cost) : null)

function unloggedCosts(scope: Scope): number[] {
  const { price } = scope.ledger.context
  return scope.families.flatMap(({ unlogged, sessions }) => {
    if (!unlogged || !inSpan(unlogged.at, scope.span) || !scope.hasSession(sessions[unlogged.session]!)) return []
    return sum(
      Object.entries(unlogged.tokens),
      ([model, tokens]) => price({ at: unlogged.at, model, tokens, tariff: 0, promptBand: 0, searches: 0 }) ?? 0,
    )
  })
}

/** Claude Code's totals are per session and model, so a query on anything finer has no such figure. */
const unloggedCost = (scope: Scope): number | null =>
  scope.isNarrow ? null : sumIfAny(scope.tally('unlogged', (part) => sumIfAny(unloggedCosts(part))).filter(isPresent))

const unpricedModels = (scope: Scope): string[] =>
  spendBy(scope, 'model', dimensionOf('model', scope).keyOf)
    .flatMap(({ key, spend }) => (spend.unpricedRequests > 0 ? [key] : []))
    .sort()

/** `limit` keeps the latest dates, or the first rows of any other grouping. */
export function usageView(scope: Scope, by: Grouping, limit = Infinity): UsageView {
  const { keyOf, labelOf } = dimensionOf(by, scope)
  const groups = inOrder(spendBy(scope, by, keyOf), by)
  const total = sumSpend(groups.map(({ spend }) => spend))
  const shown = isCalendar(by) ? lastOf(groups, limit) : groups.slice(0, limit)
  return {
    totals: {
      ...total,
      unloggedCostUsd: unloggedCost(scope),
      unpricedModels: total.unpricedRequests > 0 ? unpricedModels(scope) : [],
    },
    rows: shown.map(({ key, sample, spend }) => ({ key, label: labelOf(key, sample), ...spend })),
    rowCount: groups.length,
  }
}
