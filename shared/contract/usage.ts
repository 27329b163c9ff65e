import type { Spend } from '../spend.ts'
import type { CalendarSpan, Step } from '../time.ts'

export const GROUPINGS = ['day', 'week', 'month', 'project', 'session', 'model', 'role', 'effort'] as const
export type Grouping = (typeof GROUPINGS)[number]

export interface UsageRow extends Spend {
  key: string
  label: string
}

export interface UsageView {
  totals: Spend & {
    /** Billed but never logged per request; null where no session recorded its own total. */
    unloggedCostUsd: number | null
    unpricedModels: string[]
  }
  rows: UsageRow[]
  /** Before any limit on `rows`. */
  rowCount: number
}

/** The key of the series that gathers all those too small for one of their own. */
export const OTHER_SERIES = '(the rest)'

/** Spend over time, split into series. Quiet steps are present and empty. */
export interface Timeline {
  step: Step
  series: { key: string; label: string }[]
  points: (CalendarSpan & { parts: Record<string, Spend> })[]
}

export interface Facets {
  projects: { key: string; label: string }[]
  latestProject: string | null
  models: string[]
  machines: string[]
  /** Names for the query's own session and stage. */
  session: string | null
  stage: string | null
}

export interface SearchHit {
  kind: 'project' | 'stage' | 'helper'
  key: string
  label: string
  detail: string
}

export const isCalendar = (by: Grouping): boolean => by === 'day' || by === 'week' || by === 'month'
