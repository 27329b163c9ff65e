import type { Spend } from '../spend.ts'
import type { PreferenceValue } from './preferences.ts'

const WINDOW_LABELS: ReadonlyMap<string, string> = new Map([
  ['five_hour', 'five-hour limit'],
  ['seven_day', 'weekly limit'],
  ['spend_limit', 'spend limit'],
])

export const windowLabel = (name: string): string => WINDOW_LABELS.get(name) ?? name.replaceAll('_', ' ')

export interface Forecast {
  /** When the limit is reached at this pace, if that is before the reset. */
  fullAt: string | null
  percentAtReset: number
  words: string
}

export interface PlanWindow {
  name: string
  folder: string | null
  usedPercent: number
  resetsAt: string
  sampledAt: string
  /** `reset`: the window has ended since the reading, so today's figure is unknown. */
  state: 'fresh' | 'stale' | 'reset'
  typed: boolean
  refilledAt: string | null
  forecast: Forecast | null
  history: { at: number; usedPercent: number }[]
}

export interface ShareRow {
  key: string
  label: string
  percent: number
}

/** Always an estimate. Percentages are of one week's allowance. */
export interface PlanShare {
  explainedPercent: number
  unexplainedPercent: number
  by: Record<'project' | 'stage' | 'role' | 'effort', ShareRow[]>
}

export const BUDGET_SCOPES = ['day', 'week', 'month', 'project', 'stage'] as const
export type Budget = PreferenceValue<'budget'>
export const budgetKey = ({ scope, target, unit }: Budget): string => [scope, unit, target ?? ''].join(':')

export interface BudgetStatus extends Budget {
  id: string
  name: string
  /** Null: a plan-share budget with no readings. */
  used: number | null
  /** Part of `used` is estimated, unpriced or a lower bound. */
  approximate: boolean
  state: 'ok' | 'warning' | 'spent' | 'unknown'
  roundsLeft: number | null
  /** Changes when a calendar budget starts again. */
  period: string
  words: string
}

export interface PlanView {
  windows: PlanWindow[]
  limitHits: { at: string; name: string | null }[]
  /** Of the current week. */
  share: PlanShare | null
  lastFiveHours: Spend
  lastSevenDays: Spend
  budgets: BudgetStatus[]
  connections: { folder: string; connected: boolean }[]
}

export const ALERT_KINDS = ['threshold', 'budget', 'finding', 'stall'] as const

export interface Alert {
  id: string
  kind: (typeof ALERT_KINDS)[number]
  title: string
  body: string
  /** The page that shows the cause. */
  route: string
}
