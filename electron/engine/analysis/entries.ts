import type { Level } from '../../../shared/effort.ts'
import { formatLevel } from '../../../shared/format.ts'
import type { Pricer } from '../../../shared/pricing.ts'
import type { Spend } from '../../../shared/spend.ts'
import type { StoredSource } from '../store/sources.ts'
import type { SessionRecord, SpendRow } from './digest/records.ts'

export interface Session extends Omit<SessionRecord, 'source'> {
  source: StoredSource
  project: string
}

/** A roll-up row, or a single request, with its price. */
export interface Entry extends Spend {
  at: number
  session: Session
  run: number
  model: string
  effort: Level | null
  tariff: number
}

export function entryOf(row: SpendRow, session: Session, price: Pricer): Entry {
  const { 0: at, 2: run, 3: model, 4: effort, 5: tariff, 6: promptBand, 7: requests } = row
  const tokens = { input: row[8], output: row[9], cacheWrite5m: row[10], cacheWrite1h: row[11], cacheRead: row[12] }
  const costUsd = row[15] ?? price({ at, model, tokens, tariff, promptBand, searches: row[13] })
  const unpricedRequests = costUsd === null ? requests : 0
  return {
    at,
    session,
    run,
    model,
    effort,
    tariff,
    requests,
    tokens,
    costUsd,
    unpricedRequests,
    lowerBound: row[14] === 1,
  }
}

export const NO_LEVEL = 'none'

/** worca's levels are what it asked for, so they are never added to measured ones. */
export const effortKey = (level: Level | null, isAsked: boolean): string =>
  level ? formatLevel(level, isAsked) : NO_LEVEL

export const sessionName = ({ title, id }: Session): string => title ?? `Session ${id.slice(0, 8)}`
