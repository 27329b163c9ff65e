import { windowLabel, type Alert } from '../../../shared/contract/plan.ts'
import { formatPercent, formatWeekdayTime } from '../../../shared/format.ts'
import { plainText } from '../../../shared/plain-text.ts'
import { HOUR, MINUTE } from '../../../shared/time.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { Scope } from '../analysis/scope.ts'
import { findingsIn } from './audit.ts'
import { budgetStatuses } from './budgets.ts'
import { planWindows } from './plan.ts'

const THRESHOLDS = [100, 90, 75]
/** Anything older than this is history, however lately it was imported. */
const NEWS_MS = 15 * MINUTE

/** What is worth a notification now. Each has an id that stays the same for as long as it is the same news. */
export function currentAlerts(ledger: Ledger, now = Date.now()): Alert[] {
  const isNews = (at: string): boolean => now - Date.parse(at) < NEWS_MS
  const recent = new Scope(ledger, {}, { from: now - 2 * HOUR, until: Infinity })
  const active = recent.families.filter(({ lastAt }) => now - lastAt < 2 * NEWS_MS)

  const thresholds = planWindows(ledger, now).flatMap(
    ({ name, folder, usedPercent, resetsAt, refilledAt, sampledAt, state }): Alert[] => {
      const passed = THRESHOLDS.find((threshold) => usedPercent >= threshold)
      if (!passed || state === 'reset' || !isNews(sampledAt)) return []
      const id = ['threshold', folder, name, Math.round(Date.parse(resetsAt) / HOUR), refilledAt, passed].join(':')
      return [
        {
          id,
          kind: 'threshold',
          title: `${formatPercent(usedPercent)} of your ${windowLabel(name)} is used`,
          body: `It resets on ${formatWeekdayTime(resetsAt)}.`,
          route: '/plan',
        },
      ]
    },
  )
  if (active.length === 0) return thresholds

  const budgets = budgetStatuses(ledger, now)
    .filter(({ state }) => state === 'warning' || state === 'spent')
    .map(({ id, cap, period, state, name, words }): Alert => ({
      id: ['budget', id, cap, period, state].join(':'),
      kind: 'budget',
      title: `${name}: the budget is ${state === 'spent' ? 'spent' : 'nearly spent'}`,
      body: words,
      route: '/plan',
    }))
  const findings = findingsIn(recent, 0)
    .filter(({ dismissed, lastAt }) => !dismissed && isNews(lastAt))
    .map(({ id, title, fix }): Alert => ({
      id: `finding:${id}:${ledger.context.get('dismissal', id) ?? ''}`,
      kind: 'finding',
      title,
      body: fix,
      route: '/audit',
    }))
  const stalls = active
    .flatMap(({ analysis }) => analysis.warnings)
    .filter(({ rule, at }) => rule === 'stall' && now - Date.parse(at) < HOUR)
    .map(({ helperKey, stageId, evidence }): Alert => ({
      id: `stall:${helperKey}`,
      kind: 'stall',
      title: 'A stage has stalled',
      body: evidence,
      route: `/rounds?stage=${encodeURIComponent(stageId)}`,
    }))
  return [...thresholds, ...budgets, ...findings, ...stalls].map((alert) => ({
    ...alert,
    title: plainText(alert.title),
    body: plainText(alert.body),
  }))
}
